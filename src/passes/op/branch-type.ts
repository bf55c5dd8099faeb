import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const branchType = defineRule({
  id: "op/branch-type",
  severity: "error",
  stage: "verifier",
  summary: "Every branch of a tf conditional must take its inputs and give its results.",
  why: "TensorFlow's verifier wants the types of tf.If, tf.Case and their region forms to be cast compatible with those of each branch: shapes may be less precise, but the element types must be the same.",
  ...legacy("op/branch-type"),
});
