import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const invalidSuppression = defineRule({
  id: "input/invalid-suppression",
  severity: "warning",
  stage: "reading",
  summary: "A comment that disables a rule must name a directive and rules that exist.",
  why: "A misspelt comment does nothing. The directives are `mlir-lint-disable-line`, `mlir-lint-disable-next-line` and `mlir-lint-disable-file`. Rule ids or groups follow, and then any reason after ` -- `.",
  ...legacy("input/invalid-suppression"),
});
