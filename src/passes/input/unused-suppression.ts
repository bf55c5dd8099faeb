import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const unusedSuppression = defineRule({
  id: "input/unused-suppression",
  severity: "warning",
  stage: "advice",
  summary: "A comment that disables a rule must hide a finding.",
  why: "Once its fault is fixed, the comment would hide the next one in that place. A comment for a rule that did not run, such as one of another target, is left alone.",
  ...legacy("input/unused-suppression"),
});
