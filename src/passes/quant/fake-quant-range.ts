import type { OpView } from "../../dialects/op-view.ts";
import { fakeQuantWith } from "../checks/quant/examples.ts";
import { findRange } from "../checks/quant/range-ops.ts";
import { rangedFacts } from "../checks/quant/tf-facts.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

function hasWidth(op: OpView) {
  const range = findRange(op, (min, max) => min >= max);
  if (!range) return undefined;
  const help = range.min === range.max ? "give the range some width" : "swap min and max";
  return { at: range.at, message: `${range.name} is empty: min must be below max`, help };
}

export const fakeQuantRange = defineRule({
  id: "quant/fake-quant-range",
  severity: "error",
  stage: "verifier",
  summary: "The min of FakeQuantWithMinMaxArgs is below its max.",
  why: "An empty range has no scale, and TensorFlow's verifier rejects it. The defaults are -6 and 6.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_a_m.cc"],
  examples: examplePair(fakeQuantWith, "min = 6.0 : f32, max = 0.0 : f32", "min = 0.0 : f32, max = 6.0 : f32"),
  checks: (name) => rangedFacts(name)?.defaults && hasWidth,
});
