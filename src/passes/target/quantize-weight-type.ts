import { weightExample } from "../checks/target/examples.ts";
import { skippedWeights, WEIGHT_OPTIONS } from "../checks/target/weights.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const quantizeWeightType = defineRule({
  id: "target/quantize-weight-type",
  severity: "warning",
  stage: "target",
  targets: ["quantize"],
  summary: "On quantize, weights should be f32 or bf16.",
  why: "TensorFlow's weight quantizer passes over f16 and f64 weights without a diagnostic, and reports success on a model that is no smaller.",
  references: ["tensorflow:tensorflow/compiler/mlir/quantization/tensorflow/passes/quantize_weights.cc"],
  examples: examplePair((type) => weightExample("tf.MatMul", type), "f16", "bf16"),
  options: WEIGHT_OPTIONS,
  checkModule: (module, context) =>
    skippedWeights(module, context, "type", ({ element, use }) => ({
      message: `the quantizer will silently skip this ${element.text} weight of ${use.op.name}: it takes only f32 or bf16`,
      help: "export the model with f32 weights, and quantize that",
    })),
});
