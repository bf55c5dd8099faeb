import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const trainGradientCut = defineRule({
  id: "target/train-gradient-cut",
  severity: "warning",
  stage: "target",
  targets: ["train"],
  summary: "On train, float data should not pass through a type that has no gradient.",
  why: "TensorFlow takes no gradient through integers, quantized types or 8-bit floats. Whatever comes before such a cast gets None, or only the gradient of its other paths, with no error. Masks, indices and paths behind tf.StopGradient are not reported.",
  ...legacy("target/train-gradient-cut"),
});
