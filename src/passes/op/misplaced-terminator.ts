import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const misplacedTerminator = defineRule({
  id: "op/misplaced-terminator",
  severity: "error",
  stage: "verifier",
  summary: "A terminator must be the last op of its block.",
  why: "The verifier rejects the op: nothing after it could run.",
  ...legacy("op/misplaced-terminator"),
});
