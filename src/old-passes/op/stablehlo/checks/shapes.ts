import { compatibleShapes, elementCount, showShape } from "../../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../../ast/types.ts";
import { firstFault } from "../../../first-fault.ts";
import { dilated } from "../../sizes.ts";
import type { HloOp, Item } from "../hlo-op.ts";
import type { Check, Fault } from "../hlo-rule.ts";

/** `reason` leads up to the wanted shape. */
export function shapeFault(
  op: HloOp,
  item: Item,
  wanted: Shape,
  reason = "the op's other inputs make it",
): Fault | undefined {
  if (compatibleShapes(item.shape, wanted)) return undefined;
  return {
    message: `${item.name} of ${op.name} has shape ${showShape(item.shape)}, but ${reason} ${showShape(wanted)}`,
    at: item.place,
    help: `give it shape ${showShape(wanted)}`,
  };
}

/** Each value of a slot has the shape that `infer` gives for its position. */
export const shaped =
  (slot: string, infer: (op: HloOp, index: number) => Shape): Check =>
  (op) =>
    firstFault(op.items(slot), (item, at) =>
      shapeFault(op, item, infer(op, at), slot === "results" ? "its inputs give" : undefined),
    );

export const resultShape = (infer: (op: HloOp, index: number) => Shape): Check => shaped("results", infer);

/** Each result has the shape of its partner in a slot. */
export const shapedLike = (slot: string): Check => resultShape((op, at) => op.item(slot, at).shape);

export const sameShape =
  (...slots: string[]): Check =>
  (op) => {
    const [first, ...others] = op.items(...slots);
    return first && firstFault(others, (item) => shapeFault(op, item, first.shape, `${first.name} has`));
  };

export const scalar =
  (slot: string): Check =>
  (op) =>
    shapeFault(op, op.item(slot), [], "must be a scalar, of shape");

export const scalarOrLike =
  (slot: string, model: string): Check =>
  (op) =>
    op.item(slot).shape.length === 0 ? undefined : sameShape(model, slot)(op);

export function countFault(op: HloOp, operand: Item, count: number | undefined, holder: string): Fault | undefined {
  const given = elementCount(operand.type);
  // Beyond 2^53 the product depends on the order of its factors.
  if (given === undefined || count === undefined || given === count || !Number.isSafeInteger(given + count))
    return undefined;
  return {
    message: `${op.name} cannot turn the ${given} elements of its operand into the ${count} of ${holder}`,
    at: op.result.place,
    help: "a reshape keeps the number of elements: slice or pad to change it",
  };
}

export const sameElementCount: Check = (op) =>
  countFault(op, op.item("operand"), elementCount(op.result.type), "its result");

/** Where the scattered dimension is dynamic, the verifier of reduce_scatter stops short. */
export const scattersStatically = (op: HloOp): boolean =>
  op.items("operand", "results").every((item) => item.shape[op.number("scatter_dimension")] !== DYNAMIC);

/** The verifier of all_gather stops at the first dynamic gathered dimension, and never sees the operands after it. */
export const gathersEachStatically = (op: HloOp): boolean =>
  ["operands", "results"]
    .flatMap((slot) => op.items(slot).slice(0, -1))
    .every((item) => item.shape[op.number("all_gather_dim")] !== DYNAMIC);

/** `amount` gives the dimension's entry in edge_padding_low, edge_padding_high or interior_padding. */
export const paddedSize = (size: number, amount: (name: string) => number): number =>
  size + amount("edge_padding_low") + amount("edge_padding_high") + Math.max(size - 1, 0) * amount("interior_padding");

export const without = (shape: Shape, axes: readonly number[]): number[] =>
  shape.filter((_, axis) => !axes.includes(axis));

/** The attributes that place a window over a tensor. Those that are left out are all ones, or for padding zeros. */
interface WindowAttributes {
  readonly baseDilations?: string;
  readonly windowDilations?: string;
}

/** How many positions a window takes along each dimension. */
export function windowCounts(op: HloOp, base: Shape, window: Shape, names: WindowAttributes = {}): number[] {
  const padding = op.numbers("padding");
  return base.map((size, axis) => {
    const extent = window[axis] ?? DYNAMIC;
    if (size === DYNAMIC || extent === DYNAMIC) return DYNAMIC;
    const factor = (name: string | undefined) => (name ? op.numbers(name)[axis] : undefined) ?? 1;
    const spread = (length: number, name: string | undefined) => (length === 0 ? 0 : dilated(length, factor(name)));
    const padded = (padding[2 * axis] ?? 0) + spread(size, names.baseDilations) + (padding[2 * axis + 1] ?? 0);
    const span = spread(extent, names.windowDilations);
    return padded <= 0 || span > padded ? 0 : Math.floor((padded - span) / factor("window_strides")) + 1;
  });
}
