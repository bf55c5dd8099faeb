import { matrixExample } from "../checks/target/examples.ts";
import { forComputations, missingKernel } from "../checks/target/kernels.ts";
import { countedVerdict } from "../checks/target/refusal.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const xlaKernel = defineRule({
  id: "target/xla-kernel",
  severity: "error",
  stage: "target",
  targets: ["xla"],
  summary: "On xla, XLA must be able to compile every op with its element types.",
  why: "A function with jit_compile=True is compiled as a whole, and one op that XLA lacks makes its first call fail. Where the module marks its compiled parts, only those are checked.",
  references: ["tensorflow:tensorflow/compiler/jit/compilability_check_util.cc"],
  examples: examplePair((type) => matrixExample("tf.Round", type), "i32", "f32"),
  checks: forComputations((op, context) =>
    countedVerdict("xla", op, context) === "fails" ? missingKernel("xla", op) : undefined,
  ),
});
