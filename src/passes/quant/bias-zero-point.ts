import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const biasZeroPoint = defineRule({
  id: "quant/bias-zero-point",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The bias of a TFLite layer has zero point 0.",
  why: "The kernels add the stored bias to the accumulator and subtract nothing. The convolutions refuse a per-tensor bias with another zero point, which is an error. Elsewhere it is ignored and the result is wrong, which is a warning.",
  ...legacy("quant/bias-zero-point"),
});
