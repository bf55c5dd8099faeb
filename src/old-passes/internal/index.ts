import { defineRule, type Rule } from "../rule.ts";

// The engine makes the findings of these rules. No input should cause one, so they have no examples.

const ruleFailed = defineRule({
  id: "internal/rule-failed",
  severity: "error",
  verifier: true,
  summary: "A rule of mlir-lint threw an exception.",
  why: "This is a fault of mlir-lint, not of the program. The other rules and files still run, and the exit code is 2, since part of the program went unchecked.",
  examples: { failing: "", passing: "" },
});

const moduleFailed = defineRule({
  id: "internal/module-failed",
  severity: "error",
  verifier: true,
  summary: "mlir-lint threw an exception while it read a module.",
  why: "This is a fault of mlir-lint, not of the program. The other modules and files still run, and the exit code is 2, since this one went unchecked.",
  examples: { failing: "", passing: "" },
});

export const internalRules: readonly Rule[] = [ruleFailed, moduleFailed];
