import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const attributePrefix = defineRule({
  id: "ir/attribute-prefix",
  severity: "error",
  stage: "verifier",
  summary: "An attribute of a module, or of a function's argument or result, must be named with a dialect prefix.",
  why: "MLIR's verifier rejects it: such an attribute has no op to give it a meaning, so a dialect must.",
  ...legacy("ir/attribute-prefix"),
});
