import { compatibleShapes } from "../../ast/type-queries.ts";
import { DYNAMIC } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps, when } from "../checks/combine.ts";
import { RESHAPE, unmet } from "../checks/requirement.ts";
import { broadcasts, hasShape } from "../checks/shape.ts";
import {
  channelAxis,
  constantShape,
  isConstant,
  isRanked,
  isStatic,
  TF_VERIFIERS,
  UNSORTED_SEGMENT_OPS,
} from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";
import {
  entryPerAxis,
  equalBatches,
  logitsAreMatrix,
  selectable,
  shapesAgree,
  sizeIsMultiple,
  sliceBoundsAgree,
  sliceHasEachAxis,
  startsWithShape,
  stitchedSlicesAgree,
} from "./tf-operand-shape/relations.ts";

const pairPerBlockAxis =
  (name: string): Check =>
  (op) =>
    hasShape(op.operand(name), [op.operand("block_shape").size(0), 2], "a pair for each entry of `block_shape`");

const paddingPairs = (...alsoConstant: string[]) =>
  when(isConstant("padding", ...alsoConstant), (op) =>
    hasShape(op.operand("padding"), [DYNAMIC, 2], "a pair for each axis"),
  );

const windowFits = (input: string, ...names: string[]) =>
  names.map((name) =>
    when((op) => op.operand(name).rank === 1 && constantShape(op.operand(name)), entryPerAxis(name, input)),
  );

function hasAxes(tensor: Part, least: number, reason: string) {
  if (tensor.rank === undefined || tensor.rank >= least) return undefined;
  return unmet(tensor, `must have at least ${counted(least, "axis", "axes")} (${reason})`, RESHAPE);
}

const hasBlockAxes: Check = (op) => {
  const blockAxes = op.operand("block_shape").staticShape?.[0] ?? op.operand("paddings").staticShape?.[0];
  return blockAxes === undefined
    ? undefined
    : hasAxes(op.operand("input"), 1 + blockAxes, "the batch and each block axis");
};

const isFormatVector: Check = (op) => {
  const x = op.operand("x");
  if ([[2], [4], [4, 2]].some((shape) => compatibleShapes(x.shape, shape))) return undefined;
  return unmet(x, "must have the shape [2], [4] or [4, 2]", "give it an entry, or a pair, for each axis of the format");
};

const oneHandle: Check = (op) => {
  const input = op.operand("input");
  return (input.count ?? 1) === 1 ? undefined : unmet(input, "must hold one handle", "pass one variable");
};

const biasAdd = (bias: string) => exampleOf("tf.BiasAdd", ["tensor<8x16xf32>", bias], "tensor<8x16xf32>");

export const tfOperandShape = defineRule({
  id: "op/tf-operand-shape",
  severity: "error",
  stage: "verifier",
  summary: "The shapes of a tf op's operands must fit each other.",
  why: "TensorFlow's verifier compares the sizes that it knows, such as an input's channels with those of its filter or bias. A dynamic size always passes.",
  references: TF_VERIFIERS,
  examples: examplePair(biasAdd, "tensor<8xf32>", "tensor<16xf32>"),
  checks: {
    "tf.BatchMatMul": equalBatches,
    "tf.BatchMatMulV2": (op) => broadcasts(op.operand("x"), op.operand("y"), 2),
    "tf.BatchToSpace": [
      (op) =>
        sizeIsMultiple(op.operand("input"), 0, (op.attribute("block_size").integer ?? 0) ** 2, "`block_size` squared"),
      (op) => hasShape(op.operand("crops"), [2, 2]),
    ],
    "tf.BatchToSpaceND": when(isStatic("block_shape", "crops"), pairPerBlockAxis("crops")),
    "tf.BiasAdd": (op) =>
      hasShape(op.operand("bias"), [op.operand("value").size(channelAxis(op))], "the channels of `value`"),
    ...forOps(["tf.Concat", "tf.ConcatV2"], (op) => shapesAgree(op.values("values"), 1)),
    "tf.ConcatOffset": (op) => shapesAgree(op.values("shape")),
    ...forOps(["tf.Conv2D", "tf.Conv3D"], (op) =>
      sizeIsMultiple(
        op.operand("input"),
        channelAxis(op),
        op.operand("filter").size(-2),
        "the filter's input channels",
      ),
    ),
    "tf.DataFormatVecPermute": isFormatVector,
    "tf.DynamicStitch": stitchedSlicesAgree,
    ...forOps(["tf.Equal", "tf.NotEqual"], (op) =>
      op.attribute("incompatible_shape_error").flagOr(true) ? broadcasts(op.operand("x"), op.operand("y")) : undefined,
    ),
    "tf.Pack": (op) => shapesAgree(op.values("values")),
    "tf.Select": selectable,
    "tf.SetStaticDimensionBounds": entryPerAxis("static_shape", "input"),
    "tf.Slice": sliceHasEachAxis,
    "tf.SoftmaxCrossEntropyWithLogits": logitsAreMatrix,
    "tf.SpaceToBatchND": [when(isStatic("paddings"), pairPerBlockAxis("paddings")), hasBlockAxes],
    "tf.SparseSoftmaxCrossEntropyWithLogits": (op) =>
      hasShape(op.operand("labels"), [op.operand("features").size(0)], "the batch of `features`"),
    "tf.Split": (op) =>
      sizeIsMultiple(
        op.operand("value"),
        op.operand("split_dim").numbers?.[0],
        op.results.length,
        "the number of results",
      ),
    ...forOps(["tf.StridedSlice", "tf.StridedSliceGrad"], sliceBoundsAgree),
    "tf.TensorScatterUpdate": (op) =>
      hasAxes(op.operand("tensor"), op.operand("indices").size(-1), "the length of each index"),
    "tf.Tile": entryPerAxis("multiples", "input"),
    "tf.Transpose": when(isRanked("y"), entryPerAxis("perm", "x")),
    ...forOps(UNSORTED_SEGMENT_OPS, (op) => startsWithShape(op.operand("data"), op.operand("segment_ids"))),
    "tf.VariableShape": oneHandle,
    "tf.XlaConvV2": paddingPairs("window_strides", "lhs_dilation", "rhs_dilation", "feature_group_count"),
    "tf.XlaReduceWindow": [
      ...windowFits("input", "window_dimensions", "window_strides", "base_dilations", "window_dilations"),
      paddingPairs(),
    ],
    "tf.XlaSelectAndScatter": [...windowFits("operand", "window_dimensions", "window_strides"), paddingPairs()],
    ...forOps(
      ["tf.XlaVariadicReduceV2", "tf.XlaVariadicSort"],
      when(isStatic("inputs"), (op) => shapesAgree(op.values("inputs").filter(({ staticShape }) => staticShape))),
    ),
  },
});
