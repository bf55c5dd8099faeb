import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloOperandType = defineRule({
  id: "op/stablehlo-operand-type",
  severity: "error",
  stage: "verifier",
  summary: "The operands of a StableHLO op must have the element types that the op asks of them together.",
  why: "StableHLO never converts an operand by itself: an f32 value cannot be added to a bf16 one, and an FFT takes only the types of its direction. The verifier rejects the module.",
  ...legacy("op/stablehlo-operand-type"),
});
