import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const loopType = defineRule({
  id: "op/loop-type",
  severity: "error",
  stage: "verifier",
  summary: "A value that a tf loop carries must keep its type all the way round.",
  why: "TensorFlow's verifier wants the operands, the results, the arguments of the condition and the body, and the body's results all to be cast compatible: shapes may be less precise, but the element types must be the same.",
  ...legacy("op/loop-type"),
});
