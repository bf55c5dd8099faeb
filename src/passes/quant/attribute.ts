import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantAttribute = defineRule({
  id: "quant/attribute",
  severity: "error",
  stage: "types",
  summary: "The attributes of a quantization op, such as its mode, must have values that its definition allows.",
  why: "The verifier rejects the op.",
  ...legacy("quant/attribute"),
});
