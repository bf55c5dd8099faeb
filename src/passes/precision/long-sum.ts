import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const longSum = defineRule({
  id: "precision/long-sum",
  severity: "warning",
  stage: "advice",
  summary: "A long sum or mean should not accumulate in f16, nor a long cumulative sum in f16 or bf16.",
  why: "A running total stops growing once its terms fall below its rounding step: 5000 ones add up to 2048 in f16, and their cumulative sum ends at 256 in bf16. Beyond 65504 an f16 total, or the count that a mean divides by, is infinite. Sum and Mean are on the f16 deny list of TensorFlow's automatic mixed precision; in bf16 they are sound.",
  ...legacy("precision/long-sum"),
});
