import { defineRule } from "../rule.ts";

const returningWrongType = (
  comment: string,
  type: string,
): string => `func.func @f(%x: tensor<f32>) -> tensor<${type}> {
  // ${comment}
  return %x : tensor<f32>
}`;

export const unusedSuppression = defineRule({
  id: "input/unused-suppression",
  severity: "warning",
  verifier: false,
  summary: "A comment that disables a rule must hide a finding.",
  why:
    "Once its fault is fixed, the comment would hide the next one in that place. A comment for a rule that did not " +
    "run, such as one of another target, is left alone.",
  examples: {
    failing: returningWrongType("mlir-lint-disable-next-line ir/*", "f32"),
    passing: returningWrongType("mlir-lint-disable-next-line ir/*", "f16"),
  },
});

export const invalidSuppression = defineRule({
  id: "input/invalid-suppression",
  severity: "warning",
  verifier: true,
  summary: "A comment that disables a rule must name a directive and rules that exist.",
  why:
    "A misspelt comment does nothing. The directives are `mlir-lint-disable-line`, `mlir-lint-disable-next-line` and " +
    "`mlir-lint-disable-file`. Rule ids or groups follow, and then any reason after ` -- `.",
  examples: {
    failing: returningWrongType("mlir-lint-disable-nextline ir/*", "f32"),
    passing: returningWrongType("mlir-lint-disable-next-line ir/* -- fixed by a later pass", "f16"),
  },
});
