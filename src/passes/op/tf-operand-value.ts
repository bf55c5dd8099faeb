import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfOperandValue = defineRule({
  id: "op/tf-operand-value",
  severity: "error",
  stage: "verifier",
  summary: "A constant operand of a tf op must hold sizes, bounds or indices that the op can use.",
  why: "TensorFlow's verifier reads an operand that comes straight from a constant, and rejects such faults as a zero stride, a slice past the end, or split sizes that do not add up.",
  ...legacy("op/tf-operand-value"),
});
