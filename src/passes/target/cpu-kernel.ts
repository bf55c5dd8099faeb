import { matrixExample } from "../checks/target/examples.ts";
import { forComputations, missingRuntimeKernel } from "../checks/target/kernels.ts";
import { countedVerdict } from "../checks/target/refusal.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const cpuKernel = defineRule({
  id: "target/cpu-kernel",
  severity: "error",
  stage: "target",
  targets: ["cpu"],
  summary: "On cpu, every op needs a CPU kernel for its element types.",
  why: "An op's definition allows more types than its kernels implement, so the graph builds and verifies, and fails when the op is first run. An op that exists only in XLA is a warning, since the function may still be compiled.",
  references: ["tensorflow:tensorflow/core/framework/op_kernel.cc"],
  examples: examplePair((type) => matrixExample("tf.Cholesky", type), "f16", "f32"),
  checks: forComputations((op, context) =>
    countedVerdict("cpu", op, context) === "fails" ? missingRuntimeKernel("cpu", op) : undefined,
  ),
});
