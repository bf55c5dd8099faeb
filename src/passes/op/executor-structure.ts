import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const executorStructure = defineRule({
  id: "op/executor-structure",
  severity: "error",
  stage: "verifier",
  summary:
    "A tf_executor graph must hold only its own nodes, with data before control operands and its loops paired up.",
  why: "The graph mirrors a GraphDef. TensorFlow's verifier rejects any other op outside an island, data after a control operand, and a NextIteration source or sink without its partner.",
  ...legacy("op/executor-structure"),
});
