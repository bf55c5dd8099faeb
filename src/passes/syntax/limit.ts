import { defineRule } from "../rule.ts";

/** Each alias is ten times as long as the one before it. */
const growingAliases = (count: number) =>
  [
    "!t0 = f32",
    ...Array.from({ length: count }, (_, at) => `!t${at + 1} = tuple<${`!t${at}, `.repeat(9)}!t${at}>`),
  ].join("\n");

export const syntaxLimit = defineRule({
  id: "syntax/limit",
  severity: "error",
  stage: "reading",
  summary: "Nesting, the expansion of aliases and the number of findings must stay within the limits of mlir-lint.",
  why: "The limits lie far above what real models reach, and keep a damaged or generated file from exhausting the stack or the memory. What lies past one is not checked, so it is never called clean.",
  examples: { failing: growingAliases(6), passing: growingAliases(2) },
});
