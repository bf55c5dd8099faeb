import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const unverifiedCast = defineRule({
  id: "quant/unverified-cast",
  severity: "warning",
  stage: "runtime",
  summary: "A quantfork or quantization cast keeps the shape, and matches the expressed type or the storage width.",
  why: "TensorFlow's two copies of the quant casts have no verifier. A mismatch passes silently, until a later pass replaces the cast with an op that checks it.",
  ...legacy("quant/unverified-cast"),
});
