import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const operandCount = defineRule({
  id: "op/operand-count",
  severity: "error",
  stage: "structure",
  summary: "An op must have as many operands as its definition lists.",
  why: "The verifier rejects the op. It often comes of taking one version of an op for another, such as Pad for PadV2.",
  ...legacy("op/operand-count"),
});
