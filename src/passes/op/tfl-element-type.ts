import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflElementType = defineRule({
  id: "op/tfl-element-type",
  severity: "error",
  stage: "verifier",
  summary:
    "tfl.reshape keeps the element type, and tfl.bitcast changes it to one whose width divides or is a multiple.",
  why: "Neither op converts a value, so TFLite's verifier rejects a result whose bits cannot be the input's.",
  ...legacy("op/tfl-element-type"),
});
