import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflResultShape = defineRule({
  id: "op/tfl-result-shape",
  severity: "error",
  stage: "verifier",
  summary: "The result of a TFLite op has the shape that its operands give.",
  why: "TFLite's verifier works the shape out for its layers, and for the ops that join, split, reshape and transpose. It rejects a declared shape that contradicts it.",
  ...legacy("op/tfl-result-shape"),
});
