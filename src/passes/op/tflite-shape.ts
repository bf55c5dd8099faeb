import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfliteShape = defineRule({
  id: "op/tflite-shape",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  summary: "The operands of a tfl op must stay within the ranks that its kernel can broadcast.",
  why: "The converter's last check, `-tfl-runtime-verify`, rejects the op: the kernels broadcast only up to a fixed rank.",
  ...legacy("op/tflite-shape"),
});
