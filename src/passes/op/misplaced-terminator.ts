import type { OpView } from "../../dialects/op-view.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const NO_OP = '"tf.NoOp"() : () -> ()';

function endsItsBlock({ name, node }: OpView): Finding | undefined {
  const last = node.parent?.ops.at(-1);
  if (last === node || last?.status === "faulty") return undefined;
  const message = `${name} is a terminator, but is not the last op of its block`;
  return { message, help: "move it to the end, or remove the ops after it" };
}

export const misplacedTerminator = defineRule({
  id: "op/misplaced-terminator",
  severity: "error",
  stage: "verifier",
  summary: "A terminator must be the last op of its block.",
  why: "The verifier rejects the op: nothing after it could run.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: { failing: inFunction("", "return", NO_OP), passing: inFunction("", NO_OP) },
  checks: forDefinedOps(endsItsBlock, ({ traits }) => traits.includes("IsTerminator")),
});
