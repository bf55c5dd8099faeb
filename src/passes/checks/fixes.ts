// The fixes that rules share. Each is a generator, so that it costs nothing unless its finding is reported.
import { CASTS } from "../../analysis/op-classes.ts";
import { f32, shapedType, withElement } from "../../ast/make-type.ts";
import { isShaped, sameType, showType } from "../../ast/type-queries.ts";
import { DYNAMIC, type Shape, type Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import type { Convert, Fix } from "../fix.ts";

export const valuesHolding = (op: OpView, element: Type): Part[] =>
  [...op.operands, ...op.results].filter((part) => part.element && sameType(part.element, element));

/** Casts those of the parts that are operands to an element type, and those that are results back from it. */
export function* converting(parts: readonly Part[], to: Type, inRegions?: Convert["inRegions"]): Generator<Fix> {
  const [first] = parts;
  // A cast to a real type would drop the imaginary part.
  const dropsPart = to.kind !== "complex" && parts.some(({ element }) => element?.kind === "complex");
  if (!first || dropsPart || CASTS.has(first.op.name)) return;
  const { op } = first;
  const isOneOperand = parts.length === 1 && first.place.role === "operand";
  const back = parts.some(({ place }) => place.role === "result") ? ", and cast the result back" : "";
  const message = isOneOperand
    ? `cast ${first.name} to ${showType(to)}`
    : `compute ${op.name} in ${showType(to)}${back}`;
  yield { kind: "convert", op, elements: new Map(parts.map((part) => [part, to])), inRegions, message };
}

/** Has a sum, with its reducer if it has one, add up in f32 what it now adds up in `narrow`. */
export function* accumulatingInF32(op: OpView, narrow: Type | undefined): Generator<Fix> {
  if (!narrow) return;
  const inRegions = op.regionCount > 0 ? { from: narrow, to: f32 } : undefined;
  for (const fix of converting(valuesHolding(op, narrow), f32, inRegions))
    yield { ...fix, message: `accumulate in f32, and cast the result back to ${narrow.text}` };
}

export function* declaring(result: Part, type: Type): Generator<Fix> {
  if (result.place.role === "result")
    yield { kind: "declare", result, type, message: `declare ${result.name} as ${showType(type)}` };
}

/** Gives a result a shape. A size that the shape leaves open stays as it is declared. */
export function* reshaping(result: Part, shape: Shape | undefined): Generator<Fix> {
  const { type, rank } = result;
  if (!shape || !isShaped(type)) return;
  const sizes = shape.map((size, axis) => (size === DYNAMIC && rank === shape.length ? result.size(axis) : size));
  if (sizes.every((size) => size === DYNAMIC || (Number.isSafeInteger(size) && size >= 0)))
    yield* declaring(result, shapedType(type.kind, sizes, type.element, type.encoding));
}

/** The ways to give a value an element type. An operand is cast. A result is declared so, or else cast back. */
export function* givingElement(part: Part, element: Type): Generator<Fix> {
  const { op, place, element: found } = part;
  if (!found || (place.role !== "operand" && place.role !== "result")) return;
  yield* declaring(part, withElement(part.type, element));
  yield* converting([part], element);
  const alike = valuesHolding(op, found);
  const operands = alike.filter((each) => each.place.role === "operand");
  if (operands.length > 1 && operands.length < alike.length) yield* converting(operands, element);
  if (alike.length > 1) yield* converting(alike, element);
}

export function settingAttribute(attribute: Part, value: Type | readonly Type[]): Fix[] {
  const shown = "kind" in value ? showType(value) : `[${value.map(showType).join(", ")}]`;
  return [{ kind: "set-attribute", attribute, value, message: `set ${attribute.name} to ${shown}` }];
}
