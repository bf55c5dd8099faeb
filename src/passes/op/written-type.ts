import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const writtenType = defineRule({
  id: "op/written-type",
  severity: "warning",
  stage: "runtime",
  summary: "A written `T`, `Tidx` or `dtype` must agree with the types of the op's operands and results.",
  why: "These attributes are derived from the types. A written one verifies whatever it says and changes nothing, so editing it does not change the precision that the op runs in.",
  ...legacy("op/written-type"),
});
