// Evaluates the relations that a definition states between the operands, results and attributes of an op.
import { i1, withElement } from "../ast/make-type.ts";
import { definingOp } from "../ast/navigation.ts";
import type { Value } from "../ast/operation.ts";
import { typesDiffer } from "../ast/type-difference.ts";
import { elementCount, elementOf, shapeOf } from "../ast/type-queries.ts";
import { DYNAMIC, type Shape, type Type } from "../ast/types.ts";
import { positionsNamed, valuesOf } from "./bind.ts";
import type { Derivation, Likeness, Measure, Reference, Relation, RelationTest } from "./constraints.ts";
import { lengthOfAttribute, typeOfAttribute } from "./evaluate-attribute.ts";
import { satisfies } from "./evaluate-type.ts";
import { allHold, evaluate, type Verdict } from "./logic.ts";
import type { OpView } from "./op-view.ts";
import type { Part } from "./part.ts";
import { broadcastShapes } from "./shapes.ts";
import { broadcastCompatible, castCompatible } from "./tf-compatibility.ts";

/** The parts that a reference stands for: none for what is absent, and several for a variadic slot. */
export function partsOf(op: OpView, reference: Reference): Part[] {
  if (!("named" in reference)) {
    const part = "operand" in reference ? op.operands[reference.operand] : op.results[reference.result];
    return part ? [part] : [];
  }
  const { facts } = op;
  const { named } = reference;
  if (!facts) return [];
  if (op.attributes.has(named) && facts.attributes.some(({ name }) => name === named)) return [op.attribute(named)];
  return (["operand", "result"] as const).flatMap((side) =>
    positionsNamed(op, facts, side, named).flatMap((index) => valuesOf(op, side)[index] ?? []),
  );
}

const typeOf = (part: Part | undefined) => (part?.attribute ? typeOfAttribute(part.attribute) : part?.type);

export const lengthOf = ({ attribute }: Part): number | undefined => attribute && lengthOfAttribute(attribute);

const isKnown = (type: Type | undefined): type is Type => type !== undefined && elementOf(type).kind !== "unknown";

/** What two parts must have in common, as text. Undefined where it is not known. */
function aspectOf(part: Part, likeness: Likeness): string | undefined {
  if (likeness === "length") return lengthOf(part)?.toString();
  const type = typeOf(part);
  if (!isKnown(type)) return undefined;
  const element = elementOf(type);
  if (likeness === "storage") return element.kind === "quantized" ? `${element.storage?.width}` : "";
  if (likeness === "rank") return shapeOf(type)?.length.toString();
  if (likeness === "tensor-shape" && type.kind !== "tensor") return "";
  return shapeOf(type)?.join();
}

export function areAlike(one: Part, other: Part, likeness: Likeness): Verdict {
  const [a, b] = [typeOf(one), typeOf(other)];
  if (likeness === "tf-cast") return a && b && castCompatible(a, b);
  if (likeness === "tf-broadcast") return a && b && broadcastCompatible(a, b);
  if (likeness === "type") return a && b && !typesDiffer(a, b);
  if (likeness === "element") return a && b && !typesDiffer(elementOf(a), elementOf(b));
  const [left, right] = [aspectOf(one, likeness), aspectOf(other, likeness)];
  return left === undefined || right === undefined ? undefined : left === right;
}

export function measure(op: OpView, what: Measure): number | undefined {
  if (typeof what === "number") return what;
  const typeAt = (reference: Reference) => typeOf(partsOf(op, reference)[0]);
  if ("rank" in what) return shapeOf(typeAt(what.rank))?.length;
  if ("squeezedRank" in what) return shapeOf(typeAt(what.squeezedRank))?.filter((size) => size !== 1).length;
  return "elements" in what ? elementCount(typeAt(what.elements)) : shapeOf(typeAt(what.size))?.[what.axis];
}

function compare(left: number | undefined, operator: string, right: number | undefined): Verdict {
  if (left === undefined || right === undefined) return undefined;
  if (operator === "==") return left === right;
  if (left === right) return operator.endsWith("=");
  return operator.startsWith("<") === left < right;
}

/** TFLite's test for its elementwise kernels: static shapes are equal, or broadcast within the rank that it has code for. */
export function broadcastsWithin(types: readonly (Type | undefined)[], maxRank: number): Verdict {
  const shapes = types.map(shapeOf);
  const known = shapes.filter((shape): shape is Shape => shape?.includes(DYNAMIC) === false);
  let common: Shape | undefined = [];
  for (const shape of known) common &&= broadcastShapes(common, shape);
  if (!common) return false;
  if (shapes.every((shape) => (shape?.length ?? 0) <= maxRank)) return true;
  // Dynamic shapes of a higher rank pass if they were broadcast beforehand, which the types do not show.
  return known.length < shapes.length ? undefined : new Set(known.map(String)).size === 1;
}

/** Whether each value is broadcast to the shape that one and the same BroadcastArgs op gives. */
export function areBroadcastTogether(values: readonly Value[]): Verdict {
  const broadcasts = values.map(definingOp);
  const shapes = broadcasts.map((op) => definingOp(op?.operands[1]));
  if (values.some(({ type }) => !isKnown(type)) || broadcasts.some((op) => op && op.status !== "read"))
    return undefined;
  return (
    broadcasts.every((op) => op?.name === "tfl.broadcast_to" || op?.name === "tf.BroadcastTo") &&
    shapes.every((op) => op === shapes[0] && (op?.name === "tfl.broadcast_args" || op?.name === "tf.BroadcastArgs"))
  );
}

/** The types that the `to` of such a relation must have, where it has `count` values. */
export function derivedTypes(derive: Derivation, from: Type | undefined, count: number): readonly Type[] | undefined {
  if (!isKnown(from) || from.kind === "opaque") return undefined;
  if (derive === "element") return "element" in from ? new Array(count).fill(from.element) : undefined;
  if (derive === "i1") return [withElement(from, i1)];
  return from.kind === "function" ? from[derive] : undefined;
}

function passes(test: RelationTest, op: OpView): Verdict {
  if ("present" in test) return partsOf(op, test.present).length > 0 || (op.fitsDefinition ? false : undefined);
  if ("value" in test) {
    const types = partsOf(op, test.value).map(typeOf);
    return types.length === 0 ? undefined : allHold(types, (type) => type && satisfies(test.is, type));
  }
  if ("same" in test) {
    const [first, ...others] = test.of.flatMap((reference) => partsOf(op, reference));
    return first && allHold(others, (other) => areAlike(first, other, test.same));
  }
  if ("compare" in test) {
    const [left, operator, right] = test.compare;
    return compare(measure(op, left), operator, measure(op, right));
  }
  if ("broadcast" in test) {
    const parts = test.broadcast.map((reference) => partsOf(op, reference)[0]);
    const verdict = broadcastsWithin(parts.map(typeOf), test.maxRank);
    return (
      verdict ?? areBroadcastTogether(parts.flatMap((part) => (part?.place.role === "operand" && part.value) || []))
    );
  }
  const found = partsOf(op, test.to).map(typeOf);
  const wanted = derivedTypes(test.derive, typeOf(partsOf(op, test.from)[0]), found.length);
  if (wanted && wanted.length !== found.length) return false;
  return wanted && allHold([...wanted.entries()], ([at, type]) => found[at] && !typesDiffer(type, found[at]));
}

export const holds = (relation: Relation, op: OpView): Verdict =>
  evaluate<RelationTest>(relation, (test) => passes(test, op));
