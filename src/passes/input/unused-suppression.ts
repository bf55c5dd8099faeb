import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const returning = (element: string) => `func.func @f(%x: tensor<f32>) -> tensor<${element}> {
  // mlir-lint-disable-next-line ir/*
  return %x : tensor<f32>
}`;

export const unusedSuppression = defineRule({
  id: "input/unused-suppression",
  severity: "warning",
  stage: "advice",
  summary: "A comment that disables a rule must hide a finding.",
  why: "Once its fault is fixed, the comment would hide the next one in that place. A comment for a rule that did not run, such as one of another target, is left alone.",
  examples: examplePair(returning, "f32", "f16"),
});
