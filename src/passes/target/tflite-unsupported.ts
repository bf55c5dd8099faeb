import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfliteUnsupported = defineRule({
  id: "target/tflite-unsupported",
  severity: "error",
  stage: "target",
  targets: ["tflite"],
  summary: "On tflite, an op must have a builtin or run as a Flex op.",
  why: "SELECT_TF_OPS covers only the ops on the converter's list, in the types that have a CPU kernel. Any other op is impossible without a custom kernel.",
  ...legacy("target/tflite-unsupported"),
});
