import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const expressedType = defineRule({
  id: "quant/expressed-type",
  severity: "error",
  stage: "verifier",
  summary: "A quantized type stands for a float type.",
  why: "The expressed type is what dequantizing gives, and MLIR refuses to parse anything but a float there.",
  ...legacy("quant/expressed-type"),
});
