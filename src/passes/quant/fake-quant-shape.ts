import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const fakeQuantShape = defineRule({
  id: "quant/fake-quant-shape",
  severity: "error",
  stage: "verifier",
  summary:
    "The limits of a FakeQuant op are scalars, or in the per-channel form one pair for each slice of the last axis.",
  why: "TensorFlow's verifier rejects limits of any other shape. The per-channel op has no axis attribute, so the channels must come last.",
  ...legacy("quant/fake-quant-shape"),
});
