import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const reducerType = defineRule({
  id: "all-reduce/reducer-type",
  severity: "error",
  stage: "verifier",
  summary: "A StableHLO all-reduce must accumulate in its operand's kind of type, at least as wide.",
  why: "The region takes two scalars of one type and returns one. Each operand is converted to that type first, and the verifier rejects a change of kind, or a narrower integer.",
  ...legacy("all-reduce/reducer-type"),
});
