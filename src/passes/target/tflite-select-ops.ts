import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfliteSelectOps = defineRule({
  id: "target/tflite-select-ops",
  severity: "error",
  stage: "target",
  targets: ["tflite"],
  summary: "On tflite, an op should have a builtin, so that it does not need SELECT_TF_OPS.",
  why: "By default the converter refuses an op that has no builtin. With SELECT_TF_OPS it becomes a Flex op, which needs TensorFlow's kernels in the app and is not delegated to an accelerator. Turn this rule off if that is acceptable.",
  ...legacy("target/tflite-select-ops"),
});
