// What the rules share about gather and scatter.
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Check } from "../../rule.ts";
import { firstFinding } from "../combine.ts";
import { unmet } from "../requirement.ts";
import { numberOf, numbersOf } from "./inputs.ts";
import { without } from "./shapes.ts";

/** The shape of the indices without the dimension that holds one index vector, which may be an implied last one. */
function batchShape(op: OpView, indices: string): number[] | undefined {
  const axis = numberOf(op, "index_vector_dim");
  return axis === undefined ? undefined : without(op.operand(indices).shape, [axis]);
}

/** The batch shape of the indices, with the window's sizes inserted at the axes that the attribute `window` lists. */
export function withWindow(op: OpView, indices: string, window: string, sizes: Shape = []): Shape | undefined {
  const shape = batchShape(op, indices);
  for (const [at, axis] of numbersOf(op, window)?.entries() ?? []) shape?.splice(axis, 0, sizes[at] ?? DYNAMIC);
  return shape;
}

export function gatheredShape(op: OpView, sliceSizes: Shape | undefined): Shape | undefined {
  const offsets = without(sliceSizes, numbersOf(op, "collapsed_slice_dims", "operand_batching_dims"));
  return offsets && withWindow(op, "start_indices", "offset_dims", offsets);
}

/** A gather slices at most one element along the dimensions that it drops. */
export const slicesOneAlong =
  (name: string): Check =>
  (op) => {
    const sizes = op.part("slice_sizes").numbers;
    return firstFinding(numbersOf(op, name), (axis) => {
      const size = sizes?.[axis];
      if (size === undefined || size <= 1) return undefined;
      const found = `holds dimension ${axis}, whose slice size is ${size}`;
      return unmet(op.attribute(name), "must name dimensions of slice size 1", "slice one element there", found);
    });
  };
