import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const constantUnderflow = defineRule({
  id: "precision/constant-underflow",
  severity: "warning",
  stage: "advice",
  summary: "A constant should not become zero when it is written in, or cast to, a float type.",
  why: "Neither the parser nor a cast says a word: in f16 all up to 2^-25, about 3e-8, is 0. The usual victim is an epsilon such as 1e-12, which then no longer guards its division, root or logarithm.",
  ...legacy("precision/constant-underflow"),
});
