import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const halfSwap = defineRule({
  id: "precision/half-swap",
  severity: "warning",
  stage: "advice",
  summary: "Data should not be cast from bf16 to f16, or from f16 to bf16.",
  why: "Both have 16 bits, but neither holds the other. From bf16 to f16, 1e5 becomes infinity and 1e-8 becomes 0. From f16 to bf16, 3 bits go and 1.001 becomes 1. A detour through f32 changes nothing.",
  ...legacy("precision/half-swap"),
});
