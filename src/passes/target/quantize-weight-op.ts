import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantizeWeightOp = defineRule({
  id: "target/quantize-weight-op",
  severity: "warning",
  stage: "target",
  targets: ["quantize"],
  summary: "On quantize, weights should feed an op that the quantizer knows.",
  why: "TensorFlow's weight quantizer goes by a short list of ops. It lacks close relatives of some, such as tf.BatchMatMulV3, and passes over their weights without a diagnostic.",
  ...legacy("target/quantize-weight-op"),
});
