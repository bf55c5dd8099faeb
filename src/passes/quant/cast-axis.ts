import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const castAxis = defineRule({
  id: "quant/cast-axis",
  severity: "error",
  stage: "verifier",
  summary: "The quantized side of a quant cast has one scale for each slice or block of its tensor.",
  why: "The cast must know which scale belongs to each element, so MLIR's verifier holds the axis and the number of scales against the shape.",
  ...legacy("quant/cast-axis"),
});
