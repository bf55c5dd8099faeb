import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantMode = defineRule({
  id: "quant/mode",
  severity: "error",
  stage: "runtime",
  summary: "The mode of QuantizeV2 or Dequantize goes with its rounding, its result type and its axis.",
  why: "The verifier checks each attribute alone. The kernels round half to even only in SCALED mode, dequantize to bf16 only in MIN_COMBINED mode, and take MIN_FIRST only with a single pair of limits.",
  ...legacy("quant/mode"),
});
