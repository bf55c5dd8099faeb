import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const fakeQuantRange = defineRule({
  id: "quant/fake-quant-range",
  severity: "error",
  stage: "verifier",
  summary: "The min of FakeQuantWithMinMaxArgs is below its max.",
  why: "An empty range has no scale, and TensorFlow's verifier rejects it. The defaults are -6 and 6.",
  ...legacy("quant/fake-quant-range"),
});
