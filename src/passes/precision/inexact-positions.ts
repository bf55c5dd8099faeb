import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const inexactPositions = defineRule({
  id: "precision/inexact-positions",
  severity: "warning",
  stage: "advice",
  summary: "Positions should not be counted in, or cast to, a 16-bit float that cannot tell them apart.",
  why: "bf16 holds every integer only up to 256, and f16 up to 2048. Of 4096 positions, 769 stay distinct in bf16, so neighbouring tokens get one position embedding, and a model degrades only on long inputs.",
  ...legacy("precision/inexact-positions"),
});
