import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const biasStorage = defineRule({
  id: "quant/bias-storage",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "The bias of a TFLite layer is i32 for an 8-bit input, i64 or i32 for an int16 input, and f32 for a float one.",
  why: "The bias is added to the accumulator as it is, so the interpreter refuses one of another type; only an 8-bit fully_connected lets i64 through and misreads it, which is a warning. With int16 input, depthwise_conv_2d takes only i64. A dump of a .tflite file shows an i64 bias in the narrowest type that holds its values, so there any integer passes.",
  ...legacy("quant/bias-storage"),
});
