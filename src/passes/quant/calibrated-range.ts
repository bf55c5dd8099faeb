import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const calibratedRange = defineRule({
  id: "quant/calibrated-range",
  severity: "error",
  stage: "verifier",
  summary: "A calibrated range has its minimum below its maximum.",
  why: "No scale can be derived from an empty range, and MLIR refuses to parse one.",
  ...legacy("quant/calibrated-range"),
});
