import { defineRule } from "../rule.ts";

export const unmetExpectation = defineRule({
  id: "input/unmet-expectation",
  severity: "error",
  stage: "reading",
  summary: "Under `--verify-diagnostics`, every expected error and warning must be found.",
  why: "As with `mlir-opt --verify-diagnostics`, an `expected-error` or `expected-warning` comment fails the file when its line has no finding of that severity. `expected-note` and `expected-remark` are not checked.",
  // It needs a flag, which an example cannot give.
  examples: { failing: "", passing: "" },
});
