import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflConstantType = defineRule({
  id: "op/tfl-constant-type",
  severity: "warning",
  stage: "runtime",
  summary: "The value of a TFLite constant has the element type of its result, or a quantized result's storage width.",
  why: "No verifier compares them. The exporter writes the value's bytes under the result's type, so the model holds other numbers than the text shows, or fails to load.",
  ...legacy("op/tfl-constant-type"),
});
