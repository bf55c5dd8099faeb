import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const uniformAxis = defineRule({
  id: "quant/uniform-axis",
  severity: "error",
  stage: "runtime",
  summary: "The axis of a tf.Uniform* op is one that its kernel takes, with one scale for each slice along it.",
  why: "The verifier never compares the parameters with the tensor that they describe. The kernel does, and fails. A product or a convolution takes only the axis of its output channels, and on the output only if the weights have it too. The limits of a clip have the shape of its scales.",
  ...legacy("quant/uniform-axis"),
});
