import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const uniformZeroPoint = defineRule({
  id: "quant/uniform-zero-point",
  severity: "warning",
  stage: "runtime",
  summary: "The constant zero points of a tf.Uniform* op lie between its quantization limits.",
  why: "Nothing checks them. With the zero point outside, real 0 cannot be stored, and the values around it saturate.",
  ...legacy("quant/uniform-zero-point"),
});
