import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { unary } from "../checks/table/examples.ts";
import { hasRuntimeLimits, runtimeViolations } from "../checks/table/tflite-runtime.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const quantTfliteElementType = defineRule({
  id: "quant/tflite-element-type",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  yieldsToKernels: true,
  summary: "A tfl op may take a quantized type only where TFLite has a quantized kernel of that width.",
  why: "The converter's last check, `-tfl-runtime-verify`, rejects the op. An op with no such kernel must run in float, between a dequantize and a quantize.",
  references: ["litert:tflite/converter/transforms/runtime_verify.cc", "litert:tflite/converter/ir/tfl_ops.td"],
  examples: examplePair((name) => unary(name, "tensor<4x!quant.uniform<i8:f32, 0.5>>"), "tfl.floor", "tfl.abs"),
  checks: forDefinedOps(
    (op) => op.once(runtimeViolations).types.filter(({ group }) => group === "quant"),
    hasRuntimeLimits,
  ),
});
