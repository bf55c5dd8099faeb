import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const redefinedSymbol = defineRule({
  id: "ir/redefined-symbol",
  severity: "error",
  stage: "verifier",
  summary: "The symbols of a module must have different names.",
  why: "MLIR's verifier rejects it: functions cannot be overloaded by type. Modules that share a file need a `// -----` line between them.",
  ...legacy("ir/redefined-symbol"),
});
