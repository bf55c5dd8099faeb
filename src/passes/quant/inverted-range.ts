import type { OpView } from "../../dialects/op-view.ts";
import { quantizeV2 } from "../checks/quant/examples.ts";
import { findRange } from "../checks/quant/range-ops.ts";
import { rangedFacts } from "../checks/quant/tf-facts.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function isInOrder(op: OpView): Finding | undefined {
  const { fake, refusesInverted } = rangedFacts(op.name) ?? {};
  const range = findRange(op, (min, max) => min > max || (fake === true && min === max && min !== 0));
  if (!range) return undefined;
  const empty = range.min === range.max;
  const isPerTensor = op.attribute("axis").integerOr(-1) === -1;
  const refused = refusesInverted === "always" || (refusesInverted === "per-tensor" && isPerTensor);
  return {
    at: range.at,
    severity: refused ? "error" : "warning",
    message: `${range.name} ${empty ? "has no width" : "has its minimum above its maximum"}`,
    notes: [refused ? "the kernel refuses it" : `the kernel runs, and returns ${empty ? "NaN" : "nonsense"}`],
    help: empty ? "widen the range to include 0" : "swap the two limits",
  };
}

export const invertedRange = defineRule({
  id: "quant/inverted-range",
  severity: "error",
  stage: "runtime",
  summary: "A quantization op's constant minimum is not above its maximum.",
  why: "The verifier does not look at operands' values. QuantizeV2 fails on such a range, and so does QuantizeAndDequantize without an axis, which is an error. The other kernels do not compare the limits and return nonsense, which is a warning; FakeQuant also returns NaN for equal limits other than 0.",
  references: [
    "tensorflow:tensorflow/core/kernels/quantize_op.cc",
    "tensorflow:tensorflow/core/kernels/quantize_and_dequantize_op.cc",
  ],
  examples: examplePair((min) => quantizeV2({ min }), "8.0", "0.0"),
  // The verifier does compare limits that are attributes: see quant/fake-quant-range.
  checks: (name) => (rangedFacts(name) && !rangedFacts(name)?.defaults ? isInOrder : undefined),
});
