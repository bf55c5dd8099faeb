import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const uncheckedKeys = defineRule({
  id: "all-reduce/unchecked-keys",
  severity: "note",
  stage: "runtime",
  summary: "A collective's keys are followed along only so many call paths.",
  why: "Where its keys are arguments, each chain of calls that supplies them is a member of its own. Chains multiply at every level, and recursion has no end of them, so the search stops at 1,024 call paths for an op, and 100,000 paths for a module. The sizes and keys that the others pass are neither checked nor compared.",
  ...legacy("all-reduce/unchecked-keys"),
});
