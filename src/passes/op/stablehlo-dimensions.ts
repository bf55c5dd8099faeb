import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloDimensions = defineRule({
  id: "op/stablehlo-dimensions",
  severity: "error",
  stage: "verifier",
  summary: "The dimension numbers, windows and slices of a StableHLO op must fit the tensors that they describe.",
  why: "The verifier rejects a dimension that does not exist or is named twice, a list of the wrong length, and a stride below 1.",
  ...legacy("op/stablehlo-dimensions"),
});
