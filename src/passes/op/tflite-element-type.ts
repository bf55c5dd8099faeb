import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { unary } from "../checks/table/examples.ts";
import { hasRuntimeLimits, runtimeViolations } from "../checks/table/tflite-runtime.ts";
import { examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const tfliteElementType = defineRule({
  id: "op/tflite-element-type",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  yieldsToKernels: true,
  summary: "Each operand and result of a tfl op must have an element type that TFLite has a kernel for.",
  why: "The plain verifier takes any tensor. The converter's last check, `-tfl-runtime-verify`, rejects the op, and no model is written.",
  references: ["litert:tflite/converter/transforms/runtime_verify.cc", "litert:tflite/converter/ir/tfl_ops.td"],
  examples: examplePair((type) => unary("tfl.sqrt", type), "tensor<4xbf16>", F32),
  checks: forDefinedOps(
    (op) => op.once(runtimeViolations).types.filter(({ aspect, group }) => aspect === "element" && group !== "quant"),
    hasRuntimeLimits,
  ),
});
