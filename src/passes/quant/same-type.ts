import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantSameType = defineRule({
  id: "quant/same-type",
  severity: "error",
  stage: "types",
  summary: "Where an op ties element types together, all or none must be quantized, and with the same storage.",
  why: "The verifier rejects the op. StableHLO lets scales and zero points differ, but not the storage type, its range, the expressed type or the granularity.",
  ...legacy("quant/same-type"),
});
