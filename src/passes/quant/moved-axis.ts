import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const movedAxis = defineRule({
  id: "quant/moved-axis",
  severity: "error",
  stage: "verifier",
  summary: "The quantized axis follows the data through tfl.transpose and tfl.reshape.",
  why: "Each scale belongs to one slice of the input. If the result names another axis the scales land on other elements, and TFLite's verifier rejects the op.",
  ...legacy("quant/moved-axis"),
});
