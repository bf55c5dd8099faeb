import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloAxis = defineRule({
  id: "quant/stablehlo-axis",
  severity: "error",
  stage: "verifier",
  summary: "In a StableHLO op, the quantized axis must follow the data.",
  why: "Each scale belongs to one slice, so a transpose or a broadcast moves the axis, weights are quantized along their output features, and a sum may not run along the axis. The verifier rejects any other axis.",
  ...legacy("quant/stablehlo-axis"),
});
