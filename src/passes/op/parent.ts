import { parentOp } from "../../ast/navigation.ts";
import { orList } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { OpFacts } from "../../dialects/table.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { ifRegion, YIELD } from "../checks/table/examples.ts";
import { terminatorFor } from "../checks/table/terminators.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function standsInParent(op: OpView, { parents = [], traits }: OpFacts): Finding | undefined {
  const parent = parentOp(op.node);
  if (parent?.status !== "read" || parents.includes(parent.name)) return undefined;
  // An error message or a pass log may show an op without what is around it.
  if (op.module.fragment && parent === op.module.root) return undefined;
  const ending = traits.includes("IsTerminator") && terminatorFor(parent.name, op.dialects);
  return {
    message: `${op.name} stands in ${parent.name}, but may stand only directly in ${orList(parents)}`,
    help: ending ? `end ${parent.name} with ${ending}` : `move it into ${orList(parents)}`,
  };
}

export const opParent = defineRule({
  id: "op/parent",
  severity: "error",
  stage: "verifier",
  summary: "An op that belongs to another, such as a terminator, must stand directly inside it.",
  why: "The verifier rejects the op. Each kind of region has a terminator of its own, and `return` ends only a function.",
  references: ["llvm:mlir/include/mlir/IR/OpDefinition.h"],
  examples: examplePair(ifRegion, "  func.return", YIELD),
  checks: forDefinedOps(standsInParent, ({ parents }) => parents !== undefined),
});
