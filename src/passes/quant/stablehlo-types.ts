import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloTypes = defineRule({
  id: "quant/stablehlo-types",
  severity: "error",
  stage: "verifier",
  summary: "The quantized values of a StableHLO op must agree in storage width and expressed type.",
  why: "Scales may differ between operands, since the op rescales them, but the float type that they stand for may not, and quantized values mix with floats only as the weights of a dot or a convolution. The verifier rejects the rest.",
  ...legacy("quant/stablehlo-types"),
});
