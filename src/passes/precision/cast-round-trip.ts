import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const castRoundTrip = defineRule({
  id: "precision/cast-round-trip",
  severity: "warning",
  stage: "advice",
  summary: "A float should not be narrowed only to be widened again.",
  why: "The result looks like f32 but has the precision of the type between: through bf16, 1.003 becomes 1 and 257 becomes 256. It is no fault where the narrow value is also used as it is, where 16-bit data returns to its type after a step in f32, or through an 8-bit float, which is how quantization is simulated.",
  ...legacy("precision/cast-round-trip"),
});
