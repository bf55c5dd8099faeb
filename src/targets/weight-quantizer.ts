// What TensorFlow's weight quantizer looks for. From TensorFlow 2.21, in compiler/mlir/quantization/tensorflow:
// ops/tf_op_quant_spec.cc and passes/quantize_weights.cc.
import { inDialect } from "../dialects/op-names.ts";

/** A weight is quantized when it reaches one of these. */
export const QUANTIZABLE_OPS = new Set([
  ...inDialect("tf", "BatchMatMulV2", "Conv2D", "Conv3D", "DepthwiseConv2dNative", "Einsum", "Gather"),
  ...inDialect("tf", "GatherV2", "MatMul", "ResourceGather", "XlaConvV2", "XlaDotV2", "XlaGather"),
]);

/** A weight may pass through these ops on its way to a quantizable one. */
export const DATA_MOVEMENT_OPS = new Set(
  inDialect("tf", "Cast", "ExpandDims", "Identity", "Reshape", "Squeeze", "Transpose", "XlaSharding"),
);

/** Ops that take weights and that the quantizer does not know, each with the known op that does the same, if any. */
export const UNKNOWN_WEIGHT_USERS: ReadonlyMap<string, string | undefined> = new Map([
  ["tf.BatchMatMul", "tf.BatchMatMulV2"],
  ["tf.BatchMatMulV3", "tf.BatchMatMulV2"],
  ["tf.SparseMatMul", "tf.MatMul"],
  ["tf.Conv", "tf.Conv2D"],
  ["tf.XlaConv", "tf.XlaConvV2"],
  ["tf.XlaDot", "tf.XlaDotV2"],
  ["tf.GatherNd", "tf.GatherV2"],
  ["tf.Conv2DBackpropInput", undefined],
  ["tf.Conv3DBackpropInputV2", undefined],
  ["tf.DepthwiseConv2dNativeBackpropInput", undefined],
  ["tf.BlockLSTM", undefined],
  ["tf.BlockLSTMV2", undefined],
  ["tf.LSTMBlockCell", undefined],
  ["tf.GRUBlockCell", undefined],
]);

/** The default of `min_num_elements_for_weights`. Smaller constants are left alone on purpose. */
export const MIN_WEIGHT_ELEMENTS = 1024;
