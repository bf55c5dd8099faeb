import { constantOf } from "../../analysis/constants.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import { uniformQuantize } from "../checks/quant/examples.ts";
import { onUniformTensors } from "../checks/quant/uniform-ops.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const uniformScale = defineRule({
  id: "quant/uniform-scale",
  severity: "error",
  stage: "runtime",
  summary: "The constant scales of a tf.Uniform* op are positive.",
  why: "Most of these kernels refuse any other scale, which is an error. UniformQuantize does not, and returns saturated or sign-flipped values, which is a warning.",
  references: ["tensorflow:tensorflow/core/kernels/uniform_quant_ops/tensor_utils.h"],
  examples: examplePair((scale) => uniformQuantize({ scales: `dense<${scale}> : tensor<f32>` }), "0.0", "0.5"),
  checks: onUniformTensors(({ facts, scales }, op) => {
    const constant = constantOf(scales.value);
    const scale = constant?.values.find((each) => !(each > 0));
    if (!constant || scale === undefined) return undefined;
    return {
      at: scales,
      severity: facts.takesAnyScale ? "warning" : "error",
      message: `${scales.name} of ${op.name} holds ${showReal(scale)}, but a scale must be positive`,
      related: [{ at: constant.op, message: "the scale is set here" }],
      notes: [facts.takesAnyScale ? "the kernel runs, and its values mean nothing" : "the kernel refuses it"],
      help: "compute the scale as (max - min) / steps, from a range of some width",
    };
  }),
});
