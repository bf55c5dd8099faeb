import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const weightAxis = defineRule({
  id: "quant/weight-axis",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "Per-axis weights of a TFLite layer have their scales along the output channels, and an input that is not uint8.",
  why: "The kernels apply scale N to output channel N, whatever axis the type names: that is axis 3 for depthwise_conv_2d, and 0 for the others. Another number of scales is an error: they refuse it, or an older fully_connected reads past the end. Where the wrong axis happens to have the right size they compute a wrong result, which is a warning; so does a depthwise_conv_2d on floats whose weights have a single scale.",
  ...legacy("quant/weight-axis"),
});
