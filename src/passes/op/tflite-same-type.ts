import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfliteSameType = defineRule({
  id: "op/tflite-same-type",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  summary: "The operands of a binary tfl op must have one element type, or be quantized with one storage width.",
  why: "The converter's last check, `-tfl-runtime-verify`, rejects the op: each kernel is written for one type.",
  ...legacy("op/tflite-same-type"),
});
