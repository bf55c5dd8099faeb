import { defineRule } from "../rule.ts";

export const ruleFailed = defineRule({
  id: "internal/rule-failed",
  severity: "error",
  stage: "reading",
  summary: "A rule of mlir-lint threw an exception.",
  why: "This is a fault of mlir-lint, not of the program. The other rules and files still run, and the exit code is 2, since part of the program went unchecked.",
  // No input should cause it.
  examples: { failing: "", passing: "" },
});
