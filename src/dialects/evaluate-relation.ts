import { i1, shapedType } from "../ast/make-type.ts";
import { definingOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { typesDiffer } from "../ast/type-difference.ts";
import { elementCount, elementOf, isShaped, shapeOf } from "../ast/type-queries.ts";
import { DYNAMIC, type Shape, type Type } from "../ast/types.ts";
import { positionsNamed, type Side, valuesOf } from "./bind.ts";
import type { Likeness, Measure, Reference, Relation, RelationTest } from "./constraints.ts";
import { lengthOfAttribute, typeOfAttribute } from "./evaluate-attribute.ts";
import { satisfies } from "./evaluate-type.ts";
import { allHold, evaluate, type Verdict } from "./logic.ts";
import { broadcastShapes } from "./shapes.ts";
import type { OpFacts } from "./table.ts";
import { broadcastCompatible, castCompatible } from "./tf-compatibility.ts";

/** An op and its definition, against which a relation's references are resolved. */
export interface Scope {
  readonly op: Operation;
  readonly facts: OpFacts;
}

export interface ValueItem {
  readonly side: Side;
  readonly index: number;
  readonly type: Type;
}

/** What a reference stands for. */
export type Item =
  ValueItem | { readonly attribute: string; readonly type: Type | undefined; readonly length: number | undefined };

export const valueItems = (op: Operation, side: Side): ValueItem[] =>
  valuesOf(op, side).map(({ type }, index) => ({ side, index, type }));

/** Resolves a reference. It gives no item if that is absent, and several for a variadic slot. */
export function itemsOf({ op, facts }: Scope, reference: Reference): Item[] {
  const at = (side: Side, index: number): Item[] => {
    const value = valuesOf(op, side)[index];
    return value ? [{ side, index, type: value.type }] : [];
  };
  if ("operand" in reference) return at("operand", reference.operand);
  if ("result" in reference) return at("result", reference.result);
  const { named } = reference;
  const attribute = facts.attributes.some(({ name }) => name === named) && op.attributes.get(named);
  if (attribute) return [{ attribute: named, type: typeOfAttribute(attribute), length: lengthOfAttribute(attribute) }];
  return (["operand", "result"] as const).flatMap((side) =>
    positionsNamed(op, facts, side, named).flatMap((index) => at(side, index)),
  );
}

const isKnown = (type: Type | undefined): type is Type => type !== undefined && elementOf(type).kind !== "unknown";

/** The property of an item that a `same` relation compares, as text. Undefined if it is not known. */
function aspectOf(item: Item, likeness: Likeness): string | undefined {
  if (likeness === "length") return "length" in item ? item.length?.toString() : undefined;
  if (!isKnown(item.type)) return undefined;
  const element = elementOf(item.type);
  if (likeness === "storage") return element.kind === "quantized" ? `${element.storage?.width}` : "";
  if (likeness === "rank") return shapeOf(item.type)?.length.toString();
  if (likeness === "tensor-shape" && item.type.kind !== "tensor") return "";
  return shapeOf(item.type)?.join();
}

export function areAlike(a: Item, b: Item, likeness: Likeness): Verdict {
  if (likeness === "tf-cast") return a.type && b.type && castCompatible(a.type, b.type);
  if (likeness === "tf-broadcast") return a.type && b.type && broadcastCompatible(a.type, b.type);
  if (likeness === "type") return a.type && b.type && !typesDiffer(a.type, b.type);
  if (likeness === "element") return a.type && b.type && !typesDiffer(elementOf(a.type), elementOf(b.type));
  const [left, right] = [aspectOf(a, likeness), aspectOf(b, likeness)];
  return left === undefined || right === undefined ? undefined : left === right;
}

export function measure(scope: Scope, what: Measure): number | undefined {
  if (typeof what === "number") return what;
  const typeAt = (reference: Reference) => itemsOf(scope, reference)[0]?.type;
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

/** The types that the `to` of such a relation must have. */
export function derivedTypes(derive: "i1" | "inputs" | "results", from: Type | undefined): readonly Type[] | undefined {
  if (!isKnown(from)) return undefined;
  if (derive === "i1") return [isShaped(from) ? shapedType(from.kind, from.shape, i1, from.encoding) : i1];
  return from.kind === "function" ? from[derive] : undefined;
}

function passes(test: RelationTest, scope: Scope): Verdict {
  if ("present" in test) return itemsOf(scope, test.present).length > 0;
  if ("value" in test) {
    const items = itemsOf(scope, test.value);
    return items.length === 0 ? undefined : allHold(items, ({ type }) => type && satisfies(test.is, type));
  }
  if ("same" in test) {
    const [first, ...others] = test.of.flatMap((reference) => itemsOf(scope, reference));
    return first && allHold(others, (other) => areAlike(first, other, test.same));
  }
  if ("compare" in test) {
    const [left, operator, right] = test.compare;
    return compare(measure(scope, left), operator, measure(scope, right));
  }
  if ("broadcast" in test) {
    const types = test.broadcast.map((reference) => itemsOf(scope, reference)[0]?.type);
    const operands = test.broadcast.flatMap((each) => ("operand" in each && scope.op.operands[each.operand]) || []);
    return broadcastsWithin(types, test.maxRank) ?? areBroadcastTogether(operands);
  }
  const wanted = derivedTypes(test.derive, itemsOf(scope, test.from)[0]?.type);
  const found = itemsOf(scope, test.to);
  if (wanted && wanted.length !== found.length) return false;
  return (
    wanted &&
    allHold([...wanted.entries()], ([at, type]) => {
      const actual = found[at]?.type;
      return actual && !typesDiffer(type, actual);
    })
  );
}

export const holds = (relation: Relation, scope: Scope): Verdict =>
  evaluate<RelationTest>(relation, (test) => passes(test, scope));
