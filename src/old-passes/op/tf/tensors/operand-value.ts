import { DYNAMIC } from "../../../../ast/types.ts";
import { broadcastShapes } from "../../../../dialects/shapes.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule } from "../../../rule.ts";
import { firstGap, showNumbers } from "../../sizes.ts";
import { CORRECT, numberBelowFault, reshapeSizesFault, sliceOutside, splitSizesFault } from "../../tensor-faults.ts";
import { type Check, checksByOp, isRanked, when } from "./checks.ts";

const noneBelow =
  (name: string, least: number): Check =>
  (view) =>
    firstFault(view.all(name), (tensor) => numberBelowFault(tensor, least));

const noZeroStride: Check = (view) => {
  const strides = view.get("strides");
  return strides.numbers?.includes(0) ? strides.fault("must hold no zero", CORRECT, "holds 0") : undefined;
};

const sliceInside: Check = (view) => {
  const [input, begin, size] = [view.get("input"), view.get("begin"), view.get("size")];
  if (!begin.exactShape || !size.exactShape) return undefined;
  const [starts, lengths] = [begin.numbers, size.numbers];
  const negative = numberBelowFault(begin, 0);
  if (negative) return negative;
  return firstFault(input.shape, (available, axis) => {
    const end = (starts?.[axis] ?? 0) + (lengths?.[axis] ?? 0);
    if (available === DYNAMIC || end <= available || lengths?.[axis] === -1) return undefined;
    return sliceOutside(lengths ? size : begin, axis, available, end);
  });
};

const blocksTileInput: Check = (view) => {
  const [input, block, paddings] = [view.get("input"), view.get("block_shape"), view.get("paddings").numbers];
  if (!input.staticShape || !paddings) return undefined;
  return firstFault(block.numbers, (size, axis) => {
    const padded = input.size(axis + 1) + (paddings[2 * axis] ?? 0) + (paddings[2 * axis + 1] ?? 0);
    if (padded % size === 0) return undefined;
    const requirement = `must divide axis ${axis + 1} of \`input\`, whose padded size is ${padded}`;
    return block.fault(requirement, "pad that axis to a multiple of the block", `holds ${size}`);
  });
};

const splitsAddUp: Check = (view) => {
  const [splits, axis] = [view.get("size_splits"), view.get("split_dim").numbers?.[0]];
  const total = axis === undefined || !splits.shape ? DYNAMIC : view.get("value").size(axis);
  return total === DYNAMIC ? undefined : splitSizesFault(splits, total);
};

const everyIndexStitched: Check = (view) => {
  const lists = view.all("indices").map(({ numbers }) => numbers);
  if (lists.includes(undefined)) return undefined;
  const missing = firstGap(new Set(lists.flat()));
  if (missing === undefined) return undefined;
  const { op } = view;
  const message = `the indices of ${op.name} must cover every row of the result, but ${missing} is missing`;
  return { op, message, help: "number the rows from 0 without a gap" };
};

const shapesBroadcast: Check = (view) => {
  const [first, second] = [view.get("s0").numbers, view.get("s1").numbers];
  if (!first || !second || [...first, ...second].some((size) => size < 0)) return undefined;
  if (broadcastShapes(first, second)) return undefined;
  const requirement = `must be a shape that broadcasts with \`s0\`, ${showNumbers(first)}`;
  return view.get("s1").fault(requirement, CORRECT, `is ${showNumbers(second)}`);
};

const helperDimensions: Check = (view) => {
  const [lhs, rhs, dimensions] = [view.get("lhs").rank, view.get("rhs").rank, view.get("broadcast_dims")];
  const axes = dimensions.numbers;
  if (lhs === undefined || rhs === undefined || !axes) return undefined;
  const [lower, higher] = [Math.min(lhs, rhs), Math.max(lhs, rhs)];
  if (axes.length === 0 && (lower === 0 || lower === higher)) return undefined;
  const distinct = new Set(axes.filter((axis) => axis >= 0 && axis <= higher));
  if (axes.length === lower && distinct.size === lower) return undefined;
  const requirement = `must map each axis of the operand of rank ${lower} to its own axis of the one of rank ${higher}`;
  return dimensions.fault(requirement, CORRECT, `is ${showNumbers(axes)}`);
};

const reshape = (sizes: string) => `func.func @main(%x: tensor<4x6xf32>) {
  %shape = "tf.Const"() {value = dense<${sizes}> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%x, %shape) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}`;

export const tfOperandValue = defineRule({
  id: "op/tf-operand-value",
  severity: "error",
  verifier: true,
  summary: "A constant operand of a tf op must hold sizes, bounds or indices that the op can use.",
  why: "TensorFlow's verifier reads an operand that comes straight from a constant, and rejects such faults as a zero stride, a slice past the end, or split sizes that do not add up.",
  examples: { failing: reshape("[-1, 5]"), passing: reshape("[-1, 8]") },
  ...checksByOp({
    BatchToSpace: [noneBelow("crops", 0)],
    BroadcastGradientArgs: [shapesBroadcast],
    DynamicStitch: [noneBelow("indices", 0), everyIndexStitched],
    OneHot: [noneBelow("depth", 0)],
    Reshape: [(view) => reshapeSizesFault(view.get("tensor"), view.get("shape"))],
    Slice: [sliceInside],
    SpaceToBatchND: [
      when(
        (view) => !!(view.get("block_shape").staticShape ?? view.get("paddings").staticShape),
        noneBelow("block_shape", 1),
        noneBelow("paddings", 0),
        blocksTileInput,
      ),
    ],
    SplitV: [splitsAddUp],
    "StridedSlice StridedSliceGrad": [noZeroStride],
    Tile: [when(isRanked("input", "output"), noneBelow("multiples", 0))],
    "UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum": [noneBelow("num_segments", 0)],
    XlaBroadcastHelper: [helperDimensions],
  }),
});
