import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const syntaxLimit = defineRule({
  id: "syntax/limit",
  severity: "error",
  stage: "reading",
  summary: "Nesting, the expansion of aliases and the number of findings must stay within the limits of mlir-lint.",
  why: "The limits lie far above what real models reach, and keep a damaged or generated file from exhausting the stack or the memory. What lies past one is not checked, so it is never called clean.",
  ...legacy("syntax/limit"),
});
