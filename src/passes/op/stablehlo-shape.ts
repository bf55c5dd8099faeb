import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloShape = defineRule({
  id: "op/stablehlo-shape",
  severity: "error",
  stage: "verifier",
  summary: "The shapes of a StableHLO op's operands and results must follow from each other.",
  why: "StableHLO does not broadcast, and its verifier computes each result's shape and rejects any other. A dynamic size matches all.",
  ...legacy("op/stablehlo-shape"),
});
