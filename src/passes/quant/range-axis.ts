import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const rangeAxis = defineRule({
  id: "quant/range-axis",
  severity: "error",
  stage: "runtime",
  summary: "A quantization op has one pair of limits, or one for each slice along its axis.",
  why: "The verifier does not compare the limits with the input. The kernel does, and fails.",
  ...legacy("quant/range-axis"),
});
