import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const sameType = defineRule({
  id: "op/same-type",
  severity: "error",
  stage: "types",
  summary: "The operands and results that an op's definition ties together must have the same element type.",
  why: "The verifier rejects the op: MLIR promotes nothing. Under mixed precision it is the mark of a missing cast.",
  ...legacy("op/same-type"),
});
