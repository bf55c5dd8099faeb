import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const groupConflict = defineRule({
  id: "all-reduce/group-conflict",
  severity: "error",
  stage: "runtime",
  summary: "All collectives with one group_key must have one group_size.",
  why: "The verifier sees one op at a time. At run time the first op fixes the group's size, and an op with another size fails, even in another instance or a later step. That aborts every collective of the process.",
  ...legacy("all-reduce/group-conflict"),
});
