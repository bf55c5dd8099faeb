import type { Block } from "../../ast/operation.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { terminatorFor } from "../checks/table/terminators.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function endsWell(op: OpView, region: number, block: Block): Finding | undefined {
  const last = block.ops.at(-1);
  const wanted = op.facts?.implicitTerminator;
  if (last && (last.status !== "read" || last.name === wanted)) return undefined;
  const lastFacts = last && op.dialects.op(last.name);
  // A terminator in the wrong op is a finding of op/parent.
  if (lastFacts?.parents?.includes(op.name) === false) return undefined;
  if (lastFacts?.parents && lastFacts.unstable && lastFacts.traits.includes("IsTerminator")) return undefined;
  if (last && !wanted && (!lastFacts || lastFacts.traits.includes("IsTerminator"))) return undefined;

  const subject = `${op.regionName(region)} of ${op.name}`;
  const help = `end it with ${terminatorFor(op.name, op.dialects) ?? "a terminator"}`;
  if (!last) return { message: `${subject} has an empty block, which lacks a terminator`, help };
  if (wanted) return { message: `${subject} ends in ${last.name}, but must end in ${wanted}`, help };
  return { at: last, message: `a block of ${op.name} ends in ${last.name}, which is no terminator`, help };
}

export const missingTerminator = defineRule({
  id: "op/missing-terminator",
  severity: "error",
  stage: "verifier",
  summary: "Each block must end in a terminator, and in the one that its op names.",
  why: "The verifier rejects the block. Even a function that returns nothing ends in `return`.",
  references: ["llvm:mlir/lib/IR/Verifier.cpp", "llvm:mlir/include/mlir/IR/OpDefinition.h"],
  examples: examplePair((end) => `func.func @main() {\n  "tf.NoOp"() : () -> ()${end}\n}`, "", "\n  return"),
  checks: forDefinedOps(
    (op) => op.node.regions.flatMap(({ blocks }, index) => blocks.flatMap((block) => endsWell(op, index, block) ?? [])),
    ({ regions, traits }) => regions.length > 0 && !traits.includes("NoTerminator"),
  ),
});
