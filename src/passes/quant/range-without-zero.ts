import { showRange } from "../../diagnostics/real-numbers.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { fakeQuantWith } from "../checks/quant/examples.ts";
import { findRange } from "../checks/quant/range-ops.ts";
import { rangedFacts } from "../checks/quant/tf-facts.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

function includesZero(op: OpView) {
  const steps = 2 ** (op.attribute("num_bits").integer ?? 8) - (op.attribute("narrow_range").flag ? 2 : 1);
  const range = findRange(op, (min, max) => min < max && Math.max(min, -max) > (max - min) / steps);
  if (!range) return undefined;
  const { min, max, at, name } = range;
  const slide = min > 0 ? min : max;
  return {
    at,
    message: `${name} does not include zero, so it acts as ${showRange([min - slide, max - slide])}`,
    notes: ["the values beyond that are clipped"],
    help: `use ${showRange([Math.min(min, 0), Math.max(max, 0)])}`,
  };
}

export const rangeWithoutZero = defineRule({
  id: "quant/range-without-zero",
  severity: "warning",
  stage: "runtime",
  summary: "The constant range of a FakeQuant op includes zero.",
  why: "Zero must be representable, so the kernel silently slides the range until it is, and keeps its width: [2, 6] acts as [0, 4], and everything above 4 is clipped. A slide of less than one step is not reported.",
  references: ["tensorflow:tensorflow/core/kernels/fake_quant_ops_functor.h"],
  examples: examplePair(fakeQuantWith, "min = 1.0 : f32, max = 5.0 : f32", "min = 0.0 : f32, max = 5.0 : f32"),
  checks: (name) => rangedFacts(name)?.fake && includesZero,
});
