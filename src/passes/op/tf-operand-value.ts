import { firstGap, showNumbers } from "../../ast/sizes.ts";
import { broadcastShapes } from "../../dialects/shapes.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { noneBelow } from "../checks/numbers.ts";
import { unmet } from "../checks/requirement.ts";
import { CORRECT, canReshape, sliceEndsInside, splitsAddUp } from "../checks/tensor-ops.ts";
import {
  exactShape,
  gradientShapes,
  isRanked,
  stitchedRows,
  TF_VERIFIERS,
  UNSORTED_SEGMENT_OPS,
} from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const atLeast =
  (name: string, least: number): Check =>
  (op) =>
    firstFinding(op.values(name), (list) => noneBelow(list, least));

const noZeroStride: Check = (op) => {
  const strides = op.operand("strides");
  return strides.numbers?.includes(0) ? unmet(strides, "must hold no zero", CORRECT, "holds 0") : undefined;
};

const sliceIsInside: Check = (op) => {
  const [begin, size] = [op.operand("begin"), op.operand("size")];
  if (!exactShape(begin) || !exactShape(size)) return undefined;
  const [starts, lengths] = [begin.numbers, size.numbers];
  return (
    noneBelow(begin, 0) ??
    firstFinding(op.operand("input").shape, (available, axis) => {
      const end = (starts?.[axis] ?? 0) + (lengths?.[axis] ?? 0);
      return lengths?.[axis] === -1 ? undefined : sliceEndsInside(lengths ? size : begin, axis, available, end);
    })
  );
};

const blocksTileInput: Check = (op) => {
  const [shape, block, paddings] = [
    op.operand("input").staticShape,
    op.operand("block_shape"),
    op.operand("paddings").numbers,
  ];
  return (
    paddings &&
    firstFinding(block.numbers, (size, axis) => {
      const unpadded = shape?.[axis + 1];
      if (unpadded === undefined) return undefined;
      const padded = unpadded + (paddings[2 * axis] ?? 0) + (paddings[2 * axis + 1] ?? 0);
      if (padded % size === 0) return undefined;
      const requirement = `must divide axis ${axis + 1} of \`input\`, whose padded size is ${padded}`;
      return unmet(block, requirement, "pad that axis to a multiple of the block", `holds ${size}`);
    })
  );
};

const splitsCoverAxis: Check = (op) => {
  const axis = op.operand("split_dim").numbers?.[0];
  return axis === undefined ? undefined : splitsAddUp(op.operand("size_splits"), op.operand("value").size(axis));
};

const everyRowStitched: Check = (op) => {
  const missing = firstGap(stitchedRows(op) ?? new Set());
  if (missing === undefined) return undefined;
  const message = `the indices of ${op.name} must cover every row of the result, but ${missing} is missing`;
  return { message, help: "number the rows from 0 without a gap" };
};

const shapesBroadcast: Check = (op) => {
  const shapes = gradientShapes(op);
  if (!shapes || broadcastShapes(...shapes)) return undefined;
  const [first, second] = shapes.map(showNumbers);
  return unmet(op.operand("s1"), `must be a shape that broadcasts with \`s0\`, ${first}`, CORRECT, `is ${second}`);
};

const mapsEachAxis: Check = (op) => {
  const [lhs, rhs, mapping] = [op.operand("lhs").rank, op.operand("rhs").rank, op.operand("broadcast_dims")];
  const axes = mapping.numbers;
  if (lhs === undefined || rhs === undefined || !axes) return undefined;
  const [lower, higher] = [Math.min(lhs, rhs), Math.max(lhs, rhs)];
  if (axes.length === 0 && (lower === 0 || lower === higher)) return undefined;
  const distinct = new Set(axes.filter((axis) => axis >= 0 && axis <= higher));
  if (axes.length === lower && distinct.size === lower) return undefined;
  const requirement = `must map each axis of the operand of rank ${lower} to its own axis of the one of rank ${higher}`;
  return unmet(mapping, requirement, CORRECT, `is ${showNumbers(axes)}`);
};

const reshape = (sizes: string) =>
  exampleOf("tf.Reshape", ["tensor<4x6xf32>", `dense<${sizes}> : tensor<2xi32>`], "tensor<?x?xf32>");

export const tfOperandValue = defineRule({
  id: "op/tf-operand-value",
  severity: "error",
  stage: "verifier",
  summary: "A constant operand of a tf op must hold sizes, bounds or indices that the op can use.",
  why: "TensorFlow's verifier reads an operand that comes straight from a constant. It rejects a zero stride, a slice past the end, split sizes that do not add up, and the like.",
  references: TF_VERIFIERS,
  examples: examplePair(reshape, "[-1, 5]", "[-1, 8]"),
  checks: {
    "tf.BatchToSpace": atLeast("crops", 0),
    "tf.BroadcastGradientArgs": shapesBroadcast,
    "tf.DynamicStitch": [atLeast("indices", 0), everyRowStitched],
    "tf.OneHot": atLeast("depth", 0),
    "tf.Reshape": (op) => canReshape(op.operand("tensor"), op.operand("shape")),
    "tf.Slice": sliceIsInside,
    "tf.SpaceToBatchND": when(
      (op) => op.operand("block_shape").staticShape ?? op.operand("paddings").staticShape,
      atLeast("block_shape", 1),
      atLeast("paddings", 0),
      blocksTileInput,
    ),
    "tf.SplitV": when(isRanked("size_splits"), splitsCoverAxis),
    ...forOps(["tf.StridedSlice", "tf.StridedSliceGrad"], noZeroStride),
    "tf.Tile": when(isRanked("input", "output"), atLeast("multiples", 0)),
    ...forOps(UNSORTED_SEGMENT_OPS, atLeast("num_segments", 0)),
    "tf.XlaBroadcastHelper": mapsEachAxis,
  },
});
