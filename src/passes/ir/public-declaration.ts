import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const publicDeclaration = defineRule({
  id: "ir/public-declaration",
  severity: "error",
  stage: "verifier",
  summary: "A function without a body must not be public.",
  why: "MLIR's verifier rejects it: a public symbol is one that the module defines, and a function is public unless it says otherwise.",
  ...legacy("ir/public-declaration"),
});
