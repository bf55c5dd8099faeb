import { defineRule } from "../rule.ts";

// They need a flag, which an example cannot give.

export const unexpectedFinding = defineRule({
  id: "input/unexpected-finding",
  severity: "error",
  verifier: true,
  summary: "Under `--verify-diagnostics`, every error and warning must have a comment that expects it.",
  why:
    "As with `mlir-opt --verify-diagnostics`, a finding that no `expected-error` or `expected-warning` comment points " +
    "to fails the file. Only the line and the severity are compared, since the wording here is not upstream's.",
  examples: { failing: "", passing: "" },
});

export const unmetExpectation = defineRule({
  id: "input/unmet-expectation",
  severity: "error",
  verifier: true,
  summary: "Under `--verify-diagnostics`, every expected error and warning must be found.",
  why:
    "As with `mlir-opt --verify-diagnostics`, an `expected-error` or `expected-warning` comment fails the file when " +
    "its line has no finding of that severity. `expected-note` and `expected-remark` are not checked.",
  examples: { failing: "", passing: "" },
});
