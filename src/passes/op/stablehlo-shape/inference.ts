// The shapes that the verifier infers. Each is undefined where something that it depends on is not known.

import { sum } from "../../../ast/numbers.ts";
import { resized } from "../../../ast/sizes.ts";
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { numberOf, numbersOf, sizeAlong } from "../../checks/hlo/inputs.ts";
import { sizesAlong, windowCounts, without } from "../../checks/hlo/shapes.ts";

export const operandShape = (op: OpView): Shape | undefined => op.operand("operand").shape;

export const joined = (...shapes: (Shape | undefined)[]): Shape | undefined =>
  shapes.every((shape) => shape !== undefined) ? shapes.flat() : undefined;

/** The shape of a value, with any size along the dimension that an attribute names. */
export function freeAlong(part: Part, name: string): Shape | undefined {
  const free = numberOf(part.op, name);
  return free === undefined ? undefined : part.shape?.map((size, axis) => (axis === free ? DYNAMIC : size));
}

export function exchangedShape({ op, shape }: Part): Shape | undefined {
  const [count, split, concat] = ["split_count", "split_dimension", "concat_dimension"].map((name) =>
    numberOf(op, name),
  );
  if (!count || split === undefined || concat === undefined) return undefined;
  return shape?.map((size, axis) =>
    resized(size, () => (size / (axis === split ? count : 1)) * (axis === concat ? count : 1)),
  );
}

export function concatenatedShape(op: OpView): Shape | undefined {
  const dimension = numberOf(op, "dimension");
  if (dimension === undefined) return undefined;
  return op.operand(0).shape?.map((_, axis) => {
    const sizes = op.operands.map((input) => input.size(axis));
    if (axis !== dimension) return sizes.find((size) => size !== DYNAMIC) ?? DYNAMIC;
    return sizes.includes(DYNAMIC) ? DYNAMIC : sum(sizes);
  });
}

export function slicedShape(op: OpView): Shape | undefined {
  const [limits, strides] = [numbersOf(op, "limit_indices"), numbersOf(op, "strides")];
  return numbersOf(op, "start_indices")?.map((start, axis) => {
    const [limit, stride] = [limits?.[axis], strides?.[axis]];
    return limit !== undefined && stride ? Math.ceil((limit - start) / stride) : DYNAMIC;
  });
}

/** The transformed dimensions on the real or the complex side of a real FFT. The complex side keeps half of the last. */
export function fftSizes(op: OpView, side: "real" | "complex"): Shape | undefined {
  const lengths = numbersOf(op, "fft_length");
  const last = lengths?.at(-1);
  if (last === undefined) return undefined;
  return side === "real" ? lengths : lengths?.with(-1, last === 0 ? DYNAMIC : Math.floor(last / 2) + 1);
}

/** The shape of `b` in a triangular solve, which may hold any number of right-hand sides. */
export function rightHandSides(op: OpView): Shape | undefined {
  const [a, isLeft] = [op.operand("a"), op.attribute("left_side").flagOr(false)];
  if (isLeft === undefined) return undefined;
  return joined(a.shape?.slice(0, -2), isLeft ? [a.size(-1), DYNAMIC] : [DYNAMIC, a.size(-1)]);
}

export const windowsOver = ({ op, shape }: Part): Shape | undefined =>
  windowCounts(op, shape, numbersOf(op, "window_dimensions"), ["base_dilations", "window_dilations"]);

export function dotShape(op: OpView): Shape | undefined {
  const free = (side: string) =>
    without(op.operand(side).shape, numbersOf(op, `${side}_batching_dimensions`, `${side}_contracting_dimensions`));
  return joined(sizesAlong(op.operand("lhs"), "lhs_batching_dimensions"), free("lhs"), free("rhs"));
}

export function convolutionShape(op: OpView): Shape | undefined {
  const [lhs, rhs, groups] = [op.operand("lhs"), op.operand("rhs"), numberOf(op, "batch_group_count")];
  const [base, window] = [sizesAlong(lhs, "input_spatial_dimensions"), sizesAlong(rhs, "kernel_spatial_dimensions")];
  const spatial = windowCounts(op, base, window, ["lhs_dilation", "rhs_dilation"]);
  if (!spatial || !groups) return undefined;
  const batch = resized(sizeAlong(lhs, numberOf(op, "input_batch_dimension")), (size) => size / groups);
  const features = sizeAlong(rhs, numberOf(op, "kernel_output_feature_dimension"));
  const spatialAxes = numbersOf(op, "output_spatial_dimensions") ?? [];
  return lhs.shape?.map((_, axis) => {
    if (axis === numberOf(op, "output_batch_dimension")) return batch;
    if (axis === numberOf(op, "output_feature_dimension")) return features;
    return spatial[spatialAxes.indexOf(axis)] ?? DYNAMIC;
  });
}
