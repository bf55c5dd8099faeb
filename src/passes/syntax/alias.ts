import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const syntaxAlias = defineRule({
  id: "syntax/alias",
  severity: "error",
  stage: "reading",
  summary: "Each alias of a type, an attribute or a location must be defined once, and not in terms of itself.",
  why: "MLIR's parser rejects the file. It usually means that ops were copied out of a dump without the `!name` and `#name` lines around them.",
  ...legacy("syntax/alias"),
});
