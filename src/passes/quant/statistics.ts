import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantStatistics = defineRule({
  id: "quant/statistics",
  severity: "error",
  stage: "verifier",
  summary: "A stats op records a float minimum and maximum for a tensor, and for each slice along a named axis.",
  why: "The quantizer derives scales from these pairs, and TensorFlow's verifier rejects any other shape or type.",
  ...legacy("quant/statistics"),
});
