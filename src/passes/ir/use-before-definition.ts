import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const useBeforeDefinition = defineRule({
  id: "ir/use-before-definition",
  severity: "error",
  stage: "verifier",
  summary: "A value must be defined before it is used, on every path to the use.",
  why: "MLIR's verifier rejects an operand that does not dominate its use. It passes over the ops of a block that no branch reaches, and lets those of a graph region come in any order.",
  ...legacy("ir/use-before-definition"),
});
