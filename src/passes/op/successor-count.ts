import { fillsSlots } from "../checks/table/counts.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const branchTo = (blocks: string) => inFunction("", `"cf.br"() [${blocks}] : () -> ()`, "^end:");

export const successorCount = defineRule({
  id: "op/successor-count",
  severity: "error",
  stage: "structure",
  summary: "A branch must name as many blocks as its definition lists, and other ops must name none.",
  why: "The verifier rejects the op.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: examplePair(branchTo, "^end, ^end", "^end"),
  checks: forDefinedOps((op, { successors }) => fillsSlots(op, "successor", successors, op.successorCount)),
});
