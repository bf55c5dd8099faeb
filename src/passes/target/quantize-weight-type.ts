import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantizeWeightType = defineRule({
  id: "target/quantize-weight-type",
  severity: "warning",
  stage: "target",
  targets: ["quantize"],
  summary: "On quantize, weights should be f32 or bf16.",
  why: "TensorFlow's weight quantizer passes over f16 and f64 weights without a diagnostic, and reports success on a model that is no smaller.",
  ...legacy("target/quantize-weight-type"),
});
