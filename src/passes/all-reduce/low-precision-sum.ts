import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const lowPrecisionSum = defineRule({
  id: "all-reduce/low-precision-sum",
  severity: "warning",
  stage: "runtime",
  summary: "A sum or mean over many replicas should not accumulate in bf16 or f16.",
  why: "Every partial sum is rounded to 16 bits, so the error grows with the group: in bf16 to 2.6% over 64 replicas and 51% over 1024. Summing in f32 and rounding once costs 0.39% at any size. Min and Max are exact, and never reported.",
  ...legacy("all-reduce/low-precision-sum"),
});
