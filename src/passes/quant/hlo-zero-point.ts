import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const hloZeroPoint = defineRule({
  id: "quant/hlo-zero-point",
  severity: "error",
  stage: "types",
  summary: "On a StableHLO op, every zero point of a quantized type must lie in its storage range.",
  why: "StableHLO's verifier rejects the op, though the type itself parses: the real value 0 could not be stored.",
  ...legacy("quant/hlo-zero-point"),
});
