import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const duplicateAttribute = defineRule({
  id: "syntax/duplicate-attribute",
  severity: "error",
  stage: "reading",
  summary: "A dictionary must name each attribute once.",
  why: "MLIR's parser rejects a repeated key, even with the same value.",
  ...legacy("syntax/duplicate-attribute"),
});
