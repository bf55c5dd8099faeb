import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const elementType = defineRule({
  id: "op/element-type",
  severity: "error",
  stage: "types",
  summary: "Each operand and result must have an element type that the op's definition allows.",
  why: "The verifier rejects the op. A cast to lower precision often reaches an op that was never defined for it.",
  ...legacy("op/element-type"),
});
