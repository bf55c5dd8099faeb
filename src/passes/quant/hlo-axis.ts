import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const hloAxis = defineRule({
  id: "quant/hlo-axis",
  severity: "error",
  stage: "types",
  summary: "On a StableHLO op, a per-axis type must name an axis of its tensor, and have one scale for each slice.",
  why: "StableHLO's verifier rejects the op. It often follows a transpose or a reshape that left the type as it was.",
  ...legacy("quant/hlo-axis"),
});
