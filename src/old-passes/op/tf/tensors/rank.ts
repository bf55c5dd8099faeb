import { shapeOf } from "../../../../ast/type-queries.ts";
import type { Shape } from "../../../../ast/types.ts";
import { exampleOf } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule } from "../../../rule.ts";
import type { Tensor } from "../../op-view.ts";
import { type Check, channelsFirst, checksByOp, isConstant, isRanked, when } from "./checks.ts";

type Ranks = readonly [least: number, most: number];

const exactly = (count: number): Ranks => [count, count];
const atLeast = (count: number): Ranks => [count, Number.POSITIVE_INFINITY];
const SCALAR = exactly(0);
const VECTOR = exactly(1);
const SCALAR_OR_VECTOR: Ranks = [0, 1];

// Verifiers differ in where they take a shape from, since a constant's value may be more precise than its type.
type ShapeSource = (tensor: Tensor) => Shape | undefined;
const declared: ShapeSource = (tensor) => tensor.shape;
const ofConstant: ShapeSource = (tensor) => shapeOf(tensor.constant?.type);
const ofConstantOrDeclared: ShapeSource = (tensor) => ofConstant(tensor) ?? tensor.shape;
const exact: ShapeSource = (tensor) => tensor.exactShape;

function describe([least, most]: Ranks): string {
  if (least === most) return least === 0 ? "be a scalar" : `have rank ${least}`;
  if (!Number.isFinite(most)) return `have rank ${least} or more`;
  return `have rank ${least} ${most === least + 1 ? "or" : "to"} ${most}`;
}

function rank(names: string, ranks: Ranks, source = ofConstantOrDeclared): Check {
  const slots = names.split(" ");
  const faultOf = (tensor: Tensor) => {
    const fits = (count: number) => count >= ranks[0] && count <= ranks[1];
    const found = tensor.rank !== undefined && fits(tensor.rank) ? undefined : source(tensor)?.length;
    if (found === undefined || fits(found)) return undefined;
    const repair = found < ranks[0] ? "tf.ExpandDims" : "tf.Squeeze";
    const help = `correct its type, or change its rank with ${repair} or tf.Reshape`;
    return tensor.fault(`must ${describe(ranks)}`, help, `has rank ${found}`);
  };
  return (view) => firstFault(slots, (slot) => firstFault(view.all(slot), faultOf));
}

const withChannels = (name: string): Check[] => [when(channelsFirst, rank(name, atLeast(3))), rank(name, atLeast(2))];

const SPLIT = [rank("split_dim", SCALAR, declared), rank("value", atLeast(1), declared)];
const SLICE_BOUNDS = rank("begin end strides", VECTOR, exact);
const CONVOLUTION_WINDOW = ["window_strides", "padding", "lhs_dilation", "rhs_dilation", "feature_group_count"];

export const tfRank = defineRule({
  id: "op/tf-rank",
  severity: "error",
  verifier: true,
  summary: "The operands and results of a tf op must have the ranks that the op works on.",
  why: "Many ops take a scalar, a vector or an image in a fixed place, and TensorFlow's verifier rejects any other rank there. An unranked tensor always passes.",
  examples: {
    failing: exampleOf("tf.Fill", ["tensor<2xi32>", "tensor<1xf32>"], "tensor<?x?xf32>"),
    passing: exampleOf("tf.Fill", ["tensor<2xi32>", "tensor<f32>"], "tensor<?x?xf32>"),
  },
  ...checksByOp({
    "All Any": [rank("reduction_indices", SCALAR_OR_VECTOR, declared)],
    "BatchMatMul BatchMatMulV2": [rank("x y", atLeast(2))],
    BatchToSpace: [rank("input output", exactly(4), declared), rank("crops", exactly(2), declared)],
    BiasAdd: [...withChannels("value"), rank("bias", VECTOR)],
    BiasAddGrad: withChannels("out_backprop"),
    "Case CaseRegion": [rank("branch_index", SCALAR)],
    Concat: [rank("concat_dim", SCALAR_OR_VECTOR)],
    ConcatOffset: [rank("concat_dim", SCALAR, declared), rank("shape", VECTOR, declared)],
    "ConcatV2 GatherV2": [rank("axis", SCALAR_OR_VECTOR)],
    Conv2D: [rank("input filter", exactly(4))],
    Conv2DBackpropInput: [rank("out_backprop filter output", exactly(4))],
    Conv3D: [rank("input filter", exactly(5))],
    "Cumprod Cumsum CumulativeLogsumexp": [rank("axis", SCALAR)],
    DataFormatVecPermute: [rank("x", [1, 2], declared)],
    DynamicStitch: [rank("merged", atLeast(1))],
    EmptyTensorList: [rank("element_shape", SCALAR_OR_VECTOR), rank("max_num_elements", SCALAR)],
    Fill: [rank("dims", VECTOR), rank("value", SCALAR)],
    FusedBatchNorm: [rank("x", exactly(4)), rank("scale offset mean variance", VECTOR)],
    InvertPermutation: [rank("x", VECTOR, declared)],
    MatrixBandPart: [rank("input", atLeast(2)), rank("num_lower num_upper", SCALAR)],
    MaxPoolGrad: [rank("orig_input orig_output grad", exactly(4))],
    OneHot: [rank("depth on_value off_value", SCALAR)],
    Qr: [when(isRanked("input"), rank("input", atLeast(2)))],
    RandomUniform: [rank("shape", VECTOR)],
    Reshape: [rank("shape", VECTOR, declared)],
    SetStaticDimensionBounds: [rank("input", [0, 2], declared), rank("static_shape", VECTOR, declared)],
    "Shape ShapeN VariableShape": [rank("output", VECTOR)],
    Size: [rank("output", SCALAR)],
    Slice: [rank("begin size", VECTOR)],
    Softmax: [rank("logits", atLeast(1))],
    SpaceToBatchND: [rank("block_shape", VECTOR), rank("paddings", exactly(2))],
    SparseSoftmaxCrossEntropyWithLogits: [rank("features", exactly(2)), rank("labels", VECTOR)],
    Split: SPLIT,
    SplitV: [when(isRanked("size_splits"), rank("size_splits", VECTOR, declared), ...SPLIT)],
    StridedSlice: [SLICE_BOUNDS],
    StridedSliceGrad: [rank("shape", VECTOR, declared), SLICE_BOUNDS],
    TensorListReserve: [rank("element_shape", SCALAR_OR_VECTOR), rank("num_elements", SCALAR)],
    TensorListStack: [rank("element_shape", SCALAR_OR_VECTOR)],
    TensorScatterUpdate: [rank("tensor indices", atLeast(1))],
    Tile: [rank("multiples", VECTOR, declared)],
    TopKV2: [rank("input", atLeast(1)), rank("k", SCALAR)],
    Transpose: [rank("perm", VECTOR, declared)],
    "UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum": [rank("num_segments", SCALAR)],
    XlaConvV2: [
      when(
        isConstant(...CONVOLUTION_WINDOW),
        rank("window_strides lhs_dilation rhs_dilation", VECTOR),
        rank("padding", exactly(2)),
        rank("feature_group_count", SCALAR),
      ),
    ],
    XlaReduceWindow: [
      rank("window_dimensions window_strides base_dilations window_dilations", VECTOR, ofConstant),
      rank("padding", exactly(2), ofConstant),
    ],
    XlaSelectAndScatter: [rank("padding", exactly(2), ofConstant)],
    XlaVariadicReduceV2: [rank("init_values", SCALAR, declared)],
    XlaVariadicSort: [rank("dimension", SCALAR, ofConstant)],
  }),
});
