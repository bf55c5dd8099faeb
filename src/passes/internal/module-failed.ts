import { defineRule } from "../rule.ts";

export const moduleFailed = defineRule({
  id: "internal/module-failed",
  severity: "error",
  stage: "reading",
  summary: "mlir-lint threw an exception while it read a module.",
  why: "This is a fault of mlir-lint, not of the program. The other modules and files still run, and the exit code is 2, since this one went unchecked.",
  // No input should cause it.
  examples: { failing: "", passing: "" },
});
