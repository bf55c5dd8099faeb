import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloResultType = defineRule({
  id: "op/stablehlo-result-type",
  severity: "error",
  stage: "verifier",
  summary: "The result of a StableHLO op must have the type that its operands and attributes give.",
  why: "Most ops have no say in their result's element type: abs of complex<f32> is f32, and a constant has the type of its value. The verifier infers that type and rejects any other.",
  ...legacy("op/stablehlo-result-type"),
});
