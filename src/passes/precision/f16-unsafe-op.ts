import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const f16UnsafeOp = defineRule({
  id: "precision/f16-unsafe-op",
  severity: "warning",
  stage: "advice",
  summary: "Exponentials, powers and losses should not be computed in f16.",
  why: "f16 ends at 65504, which exp(11.1) and 256² pass. TensorFlow's automatic mixed precision refuses to narrow these ops, but nothing stops a cast. An input that is bounded, as in exp(x - max(x)), is left alone. So is bf16, which has the range of f32.",
  ...legacy("precision/f16-unsafe-op"),
});
