import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { hasRuntimeLimits, runtimeViolations } from "../checks/table/tflite-runtime.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

const add = (rhs: string) => exampleOf("tfl.add", [F32, rhs], F32, 'fused_activation_function = "NONE"');

export const tfliteSameType = defineRule({
  id: "op/tflite-same-type",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  yieldsToKernels: true,
  summary: "The operands of a binary tfl op must have one element type, or be quantized with one storage width.",
  why: "The converter's last check, `-tfl-runtime-verify`, rejects the op: each kernel is written for one type.",
  references: ["litert:tflite/converter/transforms/runtime_verify.cc", "litert:tflite/converter/ir/tfl_ops.td"],
  examples: examplePair(add, "tensor<4xi32>", F32),
  checks: forDefinedOps(
    (op) => op.once(runtimeViolations).relations.find(({ aspect }) => aspect === "element"),
    hasRuntimeLimits,
  ),
});
