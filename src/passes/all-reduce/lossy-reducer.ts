import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const lossyReducer = defineRule({
  id: "all-reduce/lossy-reducer",
  severity: "warning",
  stage: "runtime",
  summary: "The reducer of a StableHLO collective should hold every value of its operand's float type.",
  why: "Each operand is converted to the reducer's type first. The verifier accepts a narrower float, although the specification forbids it. Both accept f16 for bf16 and the reverse, although one loses range and the other precision.",
  ...legacy("all-reduce/lossy-reducer"),
});
