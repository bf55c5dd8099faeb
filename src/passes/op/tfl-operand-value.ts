import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflOperandValue = defineRule({
  id: "op/tfl-operand-value",
  severity: "error",
  stage: "verifier",
  summary: "The constant sizes, offsets, strides and permutations of a TFLite op are possible for its input.",
  why: "Where such an operand is a constant, TFLite's verifier reads it, and rejects one that leaves the tensor or cannot be resolved.",
  ...legacy("op/tfl-operand-value"),
});
