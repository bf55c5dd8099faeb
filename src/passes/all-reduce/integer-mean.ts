import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const integerMean = defineRule({
  id: "all-reduce/integer-mean",
  severity: "warning",
  stage: "runtime",
  summary: "A mean across replicas should not be taken of integers.",
  why: "The sum is divided in the integer type, which truncates toward zero without a word: the mean of 1 and 2 is 1.",
  ...legacy("all-reduce/integer-mean"),
});
