import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const implausibleScale = defineRule({
  id: "quant/implausible-scale",
  severity: "warning",
  stage: "runtime",
  summary: "A scale is a number, and of a size that real data can have.",
  why: "Calibration takes whatever it sees. One NaN, or one mask or padding value such as -1e9, sets the tensor's range, and every real value then rounds to the zero point. No verifier or converter objects.",
  ...legacy("quant/implausible-scale"),
});
