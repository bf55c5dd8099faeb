import { defineRule } from "../rule.ts";

export const unexpectedFinding = defineRule({
  id: "input/unexpected-finding",
  severity: "error",
  stage: "reading",
  summary: "Under `--verify-diagnostics`, every error and warning must have a comment that expects it.",
  why: "As with `mlir-opt --verify-diagnostics`, a finding that no `expected-error` or `expected-warning` comment points to fails the file. Only the line and the severity are compared, since the wording here is not upstream's.",
  // It needs a flag, which an example cannot give.
  examples: { failing: "", passing: "" },
});
