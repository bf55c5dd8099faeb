import { isDividedAfter } from "../../analysis/variance/idioms.ts";
import { forEvents } from "../checks/collectives/variance.ts";
import { manualExample, psum } from "../checks/sdy/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const summing = (second: string) =>
  manualExample("{}", "tensor<1xf32>", ...psum("%total", "%part"), ...psum("%out", second));

export const repeatedSum = defineRule({
  id: "all-reduce/repeated-sum",
  severity: "warning",
  stage: "runtime",
  summary: "A finished sum across devices should not be summed across the same devices again.",
  why: "Every device already holds the total, so a second sum multiplies it by their number. Under check_vma, JAX itself sums the gradient of a replicated input, and a psum of one's own on top makes each step that many times too large. A sum that may be divided by that number, before or afterwards, is left alone.",
  examples: examplePair(summing, "%total", "%part"),
  checks: forEvents("second sum", ({ op, first, factors }, { devices }) => {
    const count = devices.sizeOf(factors);
    if (isDividedAfter(count, op)) return undefined;
    return {
      at: op,
      message: `${op.name} sums a value that is already the sum ${devices.describe(factors)}, which multiplies it by ${count}`,
      label: "the second sum",
      related: [{ at: first, message: "it was summed here" }],
      help: `remove one of the two sums, or multiply by ${count} if that is meant`,
    };
  }),
});
