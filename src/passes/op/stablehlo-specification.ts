import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloSpecification = defineRule({
  id: "op/stablehlo-specification",
  severity: "warning",
  stage: "runtime",
  summary: "A StableHLO op should also meet the constraints on element types that its verifier does not enforce.",
  why: "The verifier lets these through, but the specification gives such an op no meaning: each compiler is free to refuse it, or to convert a value in its own way.",
  ...legacy("op/stablehlo-specification"),
});
