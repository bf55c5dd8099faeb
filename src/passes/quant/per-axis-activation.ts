import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const perAxisActivation = defineRule({
  id: "quant/per-axis-activation",
  severity: "warning",
  stage: "runtime",
  finishedOnly: true,
  summary: "The input and the result of a TFLite layer have one scale each.",
  why: "Only weights and biases may be quantized per axis. The kernels read an activation's scale from a field that is 0 when there are several, and compute a wrong result or stop.",
  ...legacy("quant/per-axis-activation"),
});
