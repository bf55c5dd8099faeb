import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const typeAxis = defineRule({
  id: "quant/type-axis",
  severity: "error",
  stage: "verifier",
  summary: "A quantized axis is not negative, and a block size is positive.",
  why: "MLIR refuses to parse either. Unlike the axes of most ops, a type's axis cannot count from the back.",
  ...legacy("quant/type-axis"),
});
