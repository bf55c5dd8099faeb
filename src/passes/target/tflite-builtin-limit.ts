import { TFLITE_TARGETS } from "../../targets/target-name.ts";
import { conditionChecks } from "../checks/target/conditions.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const IMAGE = "tensor<1x8x8x3xf32>";

export const tfliteBuiltinLimit = defineRule({
  id: "target/tflite-builtin-limit",
  severity: "error",
  stage: "target",
  targets: TFLITE_TARGETS,
  summary: "On tflite, an op must stay within the limits of the builtin that the converter chooses for it.",
  why: "The converter does not test every limit of a builtin before it chooses one. It then fails in its own verifier, or writes a model that the interpreter refuses. SELECT_TF_OPS does not help, since the op has a builtin.",
  references: ["litert:tflite/kernels/reverse.cc", "litert:tflite/converter/ir/tfl_ops.td"],
  examples: examplePair(
    (axes) => exampleOf("tf.ReverseV2", [IMAGE, `dense<${axes}> : tensor<2xi32>`], IMAGE),
    "[1, 3]",
    "[1, 2]",
  ),
  checks: conditionChecks(
    ({ failsTo }) => failsTo !== undefined,
    (_, { failsTo }) =>
      failsTo === "run"
        ? "the converter writes the model, and the interpreter refuses it"
        : "the converter stops, even with SELECT_TF_OPS",
  ),
});
