import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const weightRange = defineRule({
  id: "quant/weight-range",
  severity: "warning",
  stage: "runtime",
  finishedOnly: true,
  summary: "The int8 weights of a TFLite layer lie in -127 to 127.",
  why: "TFLite's specification leaves out -128, so that kernels and accelerators can add two products in 16 bits. Nothing checks it. Weights whose type already has the narrow range, or whose values are elided, are not read.",
  ...legacy("quant/weight-range"),
});
