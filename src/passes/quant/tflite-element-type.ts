import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantTfliteElementType = defineRule({
  id: "quant/tflite-element-type",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  summary: "A tfl op may take a quantized type only where TFLite has a quantized kernel of that width.",
  why: "The converter's last check, `-tfl-runtime-verify`, rejects the op. An op with no such kernel must run in float, between a dequantize and a quantize.",
  ...legacy("quant/tflite-element-type"),
});
