import { defineRule } from "../rule.ts";

const commented = (comment: string, element: string) => `func.func @f(%x: tensor<f32>) -> tensor<${element}> {
  // ${comment}
  return %x : tensor<f32>
}`;

export const invalidSuppression = defineRule({
  id: "input/invalid-suppression",
  severity: "warning",
  stage: "reading",
  summary: "A comment that disables a rule must name a directive and rules that exist.",
  why: "A misspelt comment does nothing. The directives are `mlir-lint-disable-line`, `mlir-lint-disable-next-line` and `mlir-lint-disable-file`. Rule ids or groups follow, and then any reason after ` -- `.",
  examples: {
    failing: commented("mlir-lint-disable-nextline ir/*", "f32"),
    passing: commented("mlir-lint-disable-next-line ir/* -- fixed by a later pass", "f16"),
  },
});
