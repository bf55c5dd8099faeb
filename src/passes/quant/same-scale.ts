import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const sameScale = defineRule({
  id: "quant/same-scale",
  severity: "error",
  stage: "verifier",
  summary:
    "A TFLite op that only moves or selects stored values has one quantized type on all its operands and results.",
  why: "Such kernels copy the integers without rescaling, so under another scale or zero point they mean other numbers. TFLite's verifier compares whole types, the storage range included. Only a uint8 concatenation may rescale, and ops that rearrange axes may move the quantized one.",
  ...legacy("quant/same-scale"),
});
