import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const uniformParameterShape = defineRule({
  id: "quant/uniform-parameter-shape",
  severity: "error",
  stage: "verifier",
  summary: "The scales and zero points of a tf.Uniform* op are scalars for axis -1, and else two lists of one length.",
  why: "Axis -1 means one scale for the whole tensor, not the last axis. TensorFlow's verifier rejects parameters of any other rank or length.",
  ...legacy("quant/uniform-parameter-shape"),
});
