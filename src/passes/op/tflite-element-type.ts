import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfliteElementType = defineRule({
  id: "op/tflite-element-type",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  summary: "Each operand and result of a tfl op must have an element type that TFLite has a kernel for.",
  why: "The plain verifier takes any tensor. The converter's last check, `-tfl-runtime-verify`, rejects the op, and no model is written.",
  ...legacy("op/tflite-element-type"),
});
