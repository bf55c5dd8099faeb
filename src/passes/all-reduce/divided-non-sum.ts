import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const dividedNonSum = defineRule({
  id: "all-reduce/divided-non-sum",
  severity: "warning",
  stage: "runtime",
  summary: 'final_op "Div" should follow only merge_op "Add".',
  why: "Div divides by the group size whatever came before it, so after Min, Max or Mul the result is neither that nor a mean.",
  ...legacy("all-reduce/divided-non-sum"),
});
