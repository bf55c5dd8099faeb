import { constantOf } from "../../analysis/constants.ts";
import { uniformQuantize } from "../checks/quant/examples.ts";
import { onUniformTensors } from "../checks/quant/uniform-ops.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const uniformZeroPoint = defineRule({
  id: "quant/uniform-zero-point",
  severity: "warning",
  stage: "runtime",
  summary: "The constant zero points of a tf.Uniform* op lie between its quantization limits.",
  why: "Nothing checks them. With the zero point outside, real 0 cannot be stored, and the values around it saturate.",
  references: ["tensorflow:tensorflow/core/kernels/uniform_quant_ops/math_utils.h"],
  examples: examplePair((zero) => uniformQuantize({ zeroPoints: `dense<${zero}> : tensor<i32>` }), "128", "-128"),
  checks: onUniformTensors((tensor, op) => {
    const [min, max] = [tensor.min.integer, tensor.max.integer];
    if (min === undefined || max === undefined || min > max) return undefined;
    const constant = constantOf(tensor.zeroPoints.value);
    const zeroPoint = constant?.values.find((each) => each < min || each > max);
    if (!constant || zeroPoint === undefined) return undefined;
    return {
      at: tensor.zeroPoints,
      message: `${tensor.zeroPoints.name} of ${op.name} holds ${zeroPoint}, but its quantization limits are ${min} to ${max}`,
      related: [{ at: constant.op, message: "the zero point is set here" }],
      notes: ["real 0 cannot be stored, and the values around it saturate"],
      help: "widen the real range to include 0, and compute the zero point for these limits",
    };
  }),
});
