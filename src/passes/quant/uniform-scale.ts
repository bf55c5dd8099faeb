import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const uniformScale = defineRule({
  id: "quant/uniform-scale",
  severity: "error",
  stage: "runtime",
  summary: "The constant scales of a tf.Uniform* op are positive.",
  why: "Most of these kernels refuse any other scale, which is an error. UniformQuantize does not, and returns saturated or sign-flipped values, which is a warning.",
  ...legacy("quant/uniform-scale"),
});
