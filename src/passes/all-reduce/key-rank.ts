import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const keyRank = defineRule({
  id: "all-reduce/key-rank",
  severity: "error",
  stage: "runtime",
  summary: "The group_size, group_key and instance_key operands of a collective must be scalars.",
  why: "The verifier takes a tensor of any rank. The kernel refuses all but rank 0, even a tensor of one element.",
  ...legacy("all-reduce/key-rank"),
});
