import type { Weight } from "../../analysis/weights.ts";
import { andList } from "../../diagnostics/wording.ts";
import { QUANTIZABLE_OPS, UNKNOWN_WEIGHT_USERS } from "../../targets/weight-quantizer.ts";
import { weightExample } from "../checks/target/examples.ts";
import { skippedWeights, WEIGHT_OPTIONS } from "../checks/target/weights.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function unknownUser({ element, use }: Weight): Finding {
  const known = UNKNOWN_WEIGHT_USERS.get(use.op.name);
  return {
    message: `the quantizer will silently skip this ${element.text} weight, since it does not know ${use.op.name}`,
    notes: [`it quantizes the weights of ${andList([...QUANTIZABLE_OPS])}`],
    help: known ? `use ${known} instead` : "express the layer with one of those ops, or accept its float weights",
  };
}

export const quantizeWeightOp = defineRule({
  id: "target/quantize-weight-op",
  severity: "warning",
  stage: "target",
  targets: ["quantize"],
  summary: "On quantize, weights should feed an op that the quantizer knows.",
  why: "TensorFlow's weight quantizer goes by a short list of ops. It lacks close relatives of some, such as tf.BatchMatMulV3, and passes over their weights without a diagnostic.",
  references: ["tensorflow:tensorflow/compiler/mlir/quantization/tensorflow/passes/quantize_weights.cc"],
  examples: examplePair((name) => weightExample(name, "f32"), "tf.BatchMatMul", "tf.BatchMatMulV2"),
  options: WEIGHT_OPTIONS,
  checkModule: (module, context) => skippedWeights(module, context, "op", unknownUser),
});
