import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const biasScale = defineRule({
  id: "quant/bias-scale",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The bias scale of a TFLite layer is the input scale times the weight scale, in each channel.",
  why: "The kernels add the stored bias as if it had that scale. Per-tensor fully_connected and the uint8 convolutions refuse a gap above 2% of the output scale, which is an error. Every other gap passes, and silently rescales the bias, which is a warning.",
  ...legacy("quant/bias-scale"),
});
