import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const opParent = defineRule({
  id: "op/parent",
  severity: "error",
  stage: "verifier",
  summary: "An op that belongs to another, such as a terminator, must stand directly inside it.",
  why: "The verifier rejects the op. Each kind of region has a terminator of its own, and `return` ends only a function.",
  ...legacy("op/parent"),
});
