import { groupOf } from "../checks/group.ts";
import { allowedAttributes } from "../checks/table/attributes.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

const dequantize = (mode: string) =>
  exampleOf("tf.Dequantize", ["tensor<4x!tf_type.qint8>", "tensor<f32>", "tensor<f32>"], F32, `mode = "${mode}"`);

export const quantAttribute = defineRule({
  id: "quant/attribute",
  severity: "error",
  stage: "types",
  summary: "The attributes of a quantization op, such as its mode, must have values that its definition allows.",
  why: "The verifier rejects the op.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_generated_ops.td"],
  examples: examplePair(dequantize, "SYMMETRIC", "SCALED"),
  checks: forDefinedOps(allowedAttributes, (_, name) => groupOf(name) === "quant"),
});
