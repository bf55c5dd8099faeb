import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const inexactInteger = defineRule({
  id: "precision/inexact-integer",
  severity: "warning",
  stage: "advice",
  summary: "An integer constant should not change when it is cast to a 16-bit float.",
  why: "bf16 holds every integer only up to 256, and f16 up to 2048. Above that a count, size or id is silently rounded.",
  ...legacy("precision/inexact-integer"),
});
