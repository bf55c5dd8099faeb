import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const scatterSize = defineRule({
  id: "all-reduce/scatter-size",
  severity: "error",
  stage: "runtime",
  summary: "A reduce_scatter must cut its operand into as many parts as a group has members.",
  why: "StableHLO's verifier checks only that the result's size divides the operand's. XLA also compares the quotient with the group's size, and stops with an internal error.",
  ...legacy("all-reduce/scatter-size"),
});
