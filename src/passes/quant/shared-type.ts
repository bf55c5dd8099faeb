import { groupOf } from "../checks/group.ts";
import { sharedTypesAgree, sharesTypes } from "../checks/registry/shared-type.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

const withMinimum = (type: string) => exampleOf("tf.QuantizeAndDequantizeV2", [F32, type, "tensor<f32>"], F32);

export const quantSharedType = defineRule({
  id: "quant/shared-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The operands and results of a tf quantization op that share a type attribute must have one element type.",
  why: "TensorFlow's op registry ties them to one attribute, such as `T`. The MLIR verifier checks this for a few ops only, so a mixed op verifies and then fails when it is exported or run.",
  references: ["tensorflow:tensorflow/core/framework/node_def_builder.cc"],
  examples: examplePair(withMinimum, "tensor<f16>", "tensor<f32>"),
  checks: (name) => (groupOf(name) === "quant" && sharesTypes(name) ? sharedTypesAgree : undefined),
});
