import type { Shape } from "../../ast/types.ts";
import type { Part } from "../../dialects/part.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { hasRank, orMore, type Ranks } from "../checks/rank.ts";
import { withHelp } from "../checks/requirement.ts";
import {
  CUMULATIVE_OPS,
  channelsFirst,
  constantShape,
  exactShape,
  isConstant,
  isRanked,
  TF_VERIFIERS,
  UNSORTED_SEGMENT_OPS,
} from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const SCALAR_OR_VECTOR: Ranks = [0, 1];

/** Verifiers differ in where they take a shape from, since a constant's value may be more precise than its type. */
const ranksFrom =
  (shapeOfPart: (part: Part) => Shape | undefined) =>
  (slots: Record<string, Ranks>): Check =>
  (op) =>
    firstFinding(Object.entries(slots), ([name, wanted]) =>
      firstFinding(op.values(name), (part) => {
        // A declared rank that fits settles it, without a look at the constant.
        const shape = part.shape && !hasRank(part, wanted) ? undefined : shapeOfPart(part);
        const help = "correct its type, or change its rank with tf.ExpandDims, tf.Squeeze or tf.Reshape";
        return shape && withHelp(hasRank(part, wanted, shape.length), help);
      }),
    );

const ranks = ranksFrom((part) => constantShape(part) ?? part.shape);
const declaredRanks = ranksFrom((part) => part.shape);
const constantRanks = ranksFrom(constantShape);
const sliceBounds = ranksFrom(exactShape)({ begin: 1, end: 1, strides: 1 });
const split = declaredRanks({ split_dim: 0, value: orMore(1) });
const withChannels = (name: string) => [
  when(channelsFirst, ranks({ [name]: orMore(3) })),
  ranks({ [name]: orMore(2) }),
];

const fill = (value: string) => exampleOf("tf.Fill", ["tensor<2xi32>", value], "tensor<?x?xf32>");

export const tfRank = defineRule({
  id: "op/tf-rank",
  severity: "error",
  stage: "verifier",
  summary: "The operands and results of a tf op must have the ranks that the op works on.",
  why: "Many ops take a scalar, a vector or an image in a fixed place, and TensorFlow's verifier rejects any other rank there. An unranked tensor always passes.",
  references: TF_VERIFIERS,
  examples: examplePair(fill, "tensor<1xf32>", "tensor<f32>"),
  checks: {
    ...forOps(["tf.All", "tf.Any"], declaredRanks({ reduction_indices: SCALAR_OR_VECTOR })),
    ...forOps(["tf.BatchMatMul", "tf.BatchMatMulV2"], ranks({ x: orMore(2), y: orMore(2) })),
    "tf.BatchToSpace": declaredRanks({ input: 4, output: 4, crops: 2 }),
    "tf.BiasAdd": [...withChannels("value"), ranks({ bias: 1 })],
    "tf.BiasAddGrad": withChannels("out_backprop"),
    ...forOps(["tf.Case", "tf.CaseRegion"], ranks({ branch_index: 0 })),
    "tf.Concat": ranks({ concat_dim: SCALAR_OR_VECTOR }),
    "tf.ConcatOffset": declaredRanks({ concat_dim: 0, shape: 1 }),
    ...forOps(["tf.ConcatV2", "tf.GatherV2"], ranks({ axis: SCALAR_OR_VECTOR })),
    "tf.Conv2D": ranks({ input: 4, filter: 4 }),
    "tf.Conv2DBackpropInput": ranks({ out_backprop: 4, filter: 4, output: 4 }),
    "tf.Conv3D": ranks({ input: 5, filter: 5 }),
    ...forOps(CUMULATIVE_OPS, ranks({ axis: 0 })),
    "tf.DataFormatVecPermute": declaredRanks({ x: [1, 2] }),
    "tf.DynamicStitch": ranks({ merged: orMore(1) }),
    "tf.EmptyTensorList": ranks({ element_shape: SCALAR_OR_VECTOR, max_num_elements: 0 }),
    "tf.Fill": ranks({ dims: 1, value: 0 }),
    "tf.FusedBatchNorm": ranks({ x: 4, scale: 1, offset: 1, mean: 1, variance: 1 }),
    "tf.InvertPermutation": declaredRanks({ x: 1 }),
    "tf.MatrixBandPart": ranks({ input: orMore(2), num_lower: 0, num_upper: 0 }),
    "tf.MaxPoolGrad": ranks({ orig_input: 4, orig_output: 4, grad: 4 }),
    "tf.OneHot": ranks({ depth: 0, on_value: 0, off_value: 0 }),
    "tf.Qr": declaredRanks({ input: orMore(2) }),
    "tf.RandomUniform": ranks({ shape: 1 }),
    "tf.Reshape": declaredRanks({ shape: 1 }),
    "tf.SetStaticDimensionBounds": declaredRanks({ input: [0, 2], static_shape: 1 }),
    ...forOps(["tf.Shape", "tf.ShapeN", "tf.VariableShape"], ranks({ output: 1 })),
    "tf.Size": ranks({ output: 0 }),
    "tf.Slice": ranks({ begin: 1, size: 1 }),
    "tf.Softmax": ranks({ logits: orMore(1) }),
    "tf.SpaceToBatchND": ranks({ block_shape: 1, paddings: 2 }),
    "tf.SparseSoftmaxCrossEntropyWithLogits": ranks({ features: 2, labels: 1 }),
    "tf.Split": split,
    "tf.SplitV": when(isRanked("size_splits"), declaredRanks({ size_splits: 1 }), split),
    "tf.StridedSlice": sliceBounds,
    "tf.StridedSliceGrad": [declaredRanks({ shape: 1 }), sliceBounds],
    "tf.TensorListReserve": ranks({ element_shape: SCALAR_OR_VECTOR, num_elements: 0 }),
    "tf.TensorListStack": ranks({ element_shape: SCALAR_OR_VECTOR }),
    "tf.TensorScatterUpdate": ranks({ tensor: orMore(1), indices: orMore(1) }),
    "tf.Tile": declaredRanks({ multiples: 1 }),
    "tf.TopKV2": ranks({ input: orMore(1), k: 0 }),
    "tf.Transpose": declaredRanks({ perm: 1 }),
    ...forOps(UNSORTED_SEGMENT_OPS, ranks({ num_segments: 0 })),
    "tf.XlaConvV2": when(
      isConstant("window_strides", "padding", "lhs_dilation", "rhs_dilation", "feature_group_count"),
      ranks({ window_strides: 1, lhs_dilation: 1, rhs_dilation: 1, padding: 2, feature_group_count: 0 }),
    ),
    "tf.XlaReduceWindow": constantRanks({
      window_dimensions: 1,
      window_strides: 1,
      base_dilations: 1,
      window_dilations: 1,
      padding: 2,
    }),
    "tf.XlaSelectAndScatter": constantRanks({ padding: 2 }),
    "tf.XlaVariadicReduceV2": declaredRanks({ init_values: 0 }),
    "tf.XlaVariadicSort": constantRanks({ dimension: 0 }),
  },
});
