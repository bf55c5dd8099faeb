import { dilated } from "../../../ast/sizes.ts";
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { firstFinding } from "../combine.ts";
import { hasRank, type Ranks } from "../rank.ts";
import { hasShape } from "../shape.ts";
import { firstIn, numberOf, numbersOf, sizeAlong, valuesIn } from "./inputs.ts";

export const rankIs =
  (slot: string, ranks: Ranks): Check =>
  (op) =>
    hasRank(firstIn(op, slot), ranks);

type ShapeInference = (op: OpView) => Shape | undefined;

/** All the values of a slot have the shape that `infer` gives. */
export const shaped =
  (slot: string, infer: ShapeInference): Check =>
  (op) => {
    const shape = infer(op);
    return firstFinding(valuesIn(op, slot), (part) => hasShape(part, shape));
  };

export const resultShape = (infer: ShapeInference): Check => shaped("results", infer);

/** Each result has the shape that `infer` gives from its partner in a slot. */
export const resultShapesFrom =
  (slot: string, infer: (partner: Part) => Shape | undefined): Check =>
  (op) =>
    firstFinding(valuesIn(op, slot), (partner, at) => hasShape(op.result(at), infer(partner)));

/** The operand has `count` elements, like the new shape, which a message calls `target`. */
export function reshapesInto(op: OpView, count: number | undefined, target: string): Finding | undefined {
  const given = op.operand("operand").count;
  if (given === undefined || count === undefined || given === count) return undefined;
  // Beyond 2^53 a product depends on the order of its factors.
  if (!Number.isSafeInteger(given + count)) return undefined;
  return {
    at: op.result(),
    message: `${op.name} cannot turn the ${given} elements of its operand into the ${count} of ${target}`,
    help: "a reshape keeps the number of elements: slice or pad to change it",
  };
}

const areStaticAlong = (op: OpView, name: string, parts: readonly Part[]): boolean =>
  parts.every((part) => part.shape?.[numberOf(op, name) ?? 0] !== DYNAMIC);

/** The verifier of reduce_scatter stops early where the scattered dimension is dynamic. */
export const scattersStatically = (op: OpView): boolean =>
  areStaticAlong(op, "scatter_dimension", valuesIn(op, "operand", "results"));

/** The verifier of all_gather stops at the first dynamic gathered dimension, and never sees the operands after it. */
export const gathersStatically = (op: OpView): boolean =>
  areStaticAlong(op, "all_gather_dim", [...op.operands.slice(0, -1), ...op.results.slice(0, -1)]);

/** The size of each dimension of the operand of pad or dynamic_pad, once padded. Undefined for one that is not known. */
export function paddedSizes(op: OpView): (number | undefined)[] | undefined {
  const lists = ["edge_padding_low", "edge_padding_high", "interior_padding"].map((name) => op.part(name).numbers);
  return op.operand("operand").shape?.map((size, axis) => {
    const [low, high, interior] = lists.map((list) => list?.[axis]);
    if (size === DYNAMIC || low === undefined || high === undefined || interior === undefined) return undefined;
    return size + low + high + Math.max(size - 1, 0) * interior;
  });
}

export const without = (shape: Shape | undefined, axes: readonly number[] | undefined): number[] | undefined =>
  axes && shape?.filter((_, axis) => !axes.includes(axis));

/** The sizes of a tensor along the axes that an attribute lists. */
export const sizesAlong = (tensor: Part, name: string): number[] | undefined =>
  tensor.shape && numbersOf(tensor.op, name)?.map((axis) => sizeAlong(tensor, axis));

/** How many positions a window takes along each dimension. `dilations` names the attributes for the base and the window. */
export function windowCounts(
  op: OpView,
  base: Shape | undefined,
  window: Shape | undefined,
  dilations: readonly [base: string, window: string],
): number[] | undefined {
  const names = ["padding", "window_strides", ...dilations];
  const [padding, strides, baseDilations, windowDilations] = names.map((name) => numbersOf(op, name));
  if (!window || !padding || !strides || !baseDilations || !windowDilations) return undefined;
  const spread = (length: number, dilation = 1) => (length === 0 ? 0 : dilated(length, dilation));
  return base?.map((size, axis) => {
    const extent = window[axis] ?? DYNAMIC;
    if (size === DYNAMIC || extent === DYNAMIC) return DYNAMIC;
    const padded = (padding[2 * axis] ?? 0) + spread(size, baseDilations[axis]) + (padding[2 * axis + 1] ?? 0);
    const span = spread(extent, windowDilations[axis]);
    return padded <= 0 || span > padded ? 0 : Math.floor((padded - span) / (strides[axis] ?? 1)) + 1;
  });
}
