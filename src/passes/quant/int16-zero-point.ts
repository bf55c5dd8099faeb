import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const int16ZeroPoint = defineRule({
  id: "quant/int16-zero-point",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "An int16 activation of a TFLite op that computes with it has zero point 0.",
  why: "The 16-bit kernels are symmetric, and the interpreter refuses an input or a result with any other zero point. The converter does not check it.",
  ...legacy("quant/int16-zero-point"),
});
