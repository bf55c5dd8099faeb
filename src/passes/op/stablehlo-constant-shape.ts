import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloConstantShape = defineRule({
  id: "op/stablehlo-constant-shape",
  severity: "error",
  stage: "verifier",
  summary: "Where a dynamic StableHLO op takes its sizes from a constant, they must fit its types.",
  why: "The verifier reads an operand that a constant defines, and holds the op to the same constraints as its static twin.",
  ...legacy("op/stablehlo-constant-shape"),
});
