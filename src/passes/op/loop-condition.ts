import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const loopCondition = defineRule({
  id: "op/loop-condition",
  severity: "error",
  stage: "verifier",
  summary: "The condition of a tf loop must give one truth value.",
  why: "TensorFlow's verifier wants one result of any type from the condition of tf.While. That of tf.WhileRegion must yield a tensor<i1>, and after it either nothing or all its arguments unchanged.",
  ...legacy("op/loop-condition"),
});
