import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const invertedRange = defineRule({
  id: "quant/inverted-range",
  severity: "error",
  stage: "runtime",
  summary: "A quantization op's constant minimum is not above its maximum.",
  why: "The verifier does not look at operands' values. QuantizeV2 fails on such a range, and so does QuantizeAndDequantize without an axis, which is an error. The other kernels do not compare the limits and return nonsense, which is a warning; FakeQuant also returns NaN for equal limits other than 0.",
  ...legacy("quant/inverted-range"),
});
