import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const missingTerminator = defineRule({
  id: "op/missing-terminator",
  severity: "error",
  stage: "verifier",
  summary: "Each block must end in a terminator, and in the one that its op names.",
  why: "The verifier rejects the block. Even a function that returns nothing ends in `return`.",
  ...legacy("op/missing-terminator"),
});
