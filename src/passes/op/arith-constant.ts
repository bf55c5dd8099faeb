import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const arithConstant = defineRule({
  id: "op/arith-constant",
  severity: "error",
  stage: "verifier",
  summary: "An arith.constant must hold a number or a tensor, and a lone integer must be signless.",
  why: "The verifier rejects the op: in arith the sign belongs to the operation, not to the type.",
  ...legacy("op/arith-constant"),
});
