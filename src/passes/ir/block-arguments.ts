import { entryBlock, parentOp } from "../../ast/navigation.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { argumentList, functionLists, listMismatch, operandList } from "../checks/type-lists.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function entryFitsSignature(op: OpView): Finding | undefined {
  const [block, { takes }] = [entryBlock(op.node), functionLists(op.node)];
  return block && takes && listMismatch(op, argumentList(op, block, "the entry block"), { ...takes, places: [] });
}

/** `sizes` holds the number of operands that choose a successor, and then the number passed to each. */
function fitsSuccessors(op: OpView, sizes: readonly number[] | undefined): Finding | undefined {
  if (sizes?.length !== op.successorCount + 1 || parentOp(op.node)?.status !== "read") return undefined;
  let end = sizes[0] ?? 0;
  return firstFinding(op.node.successors, (block, at) => {
    if (block === block.parent.blocks[0]) {
      return { message: `${op.name} cannot branch to the entry block ${block.label}`, help: "add a block to loop to" };
    }
    const start = end;
    end += sizes[at + 1] ?? 0;
    return listMismatch(op, operandList(op, start, end), argumentList(op, block, `${block.label}`));
  });
}

const branching = (type: string) =>
  `func.func @main(%x: tensor<f32>) {\n  cf.br ^next(%x : tensor<f32>)\n^next(%y: ${type}):\n  return\n}`;

export const blockArguments = defineRule({
  id: "ir/block-arguments",
  severity: "error",
  stage: "verifier",
  summary: "A block's arguments must have the types of its function's signature, or of the branch to it.",
  why: "MLIR's verifier rejects it: block arguments are the only way into a block, and nothing converts them.",
  references: [
    "llvm:mlir/include/mlir/Interfaces/FunctionInterfaces.td",
    "llvm:mlir/lib/Interfaces/ControlFlowInterfaces.cpp",
  ],
  examples: examplePair(branching, "tensor<bf16>", "tensor<f32>"),
  checks: {
    "cf.br": (op) => fitsSuccessors(op, [0, op.operands.length]),
    "cf.cond_br": (op) => fitsSuccessors(op, op.attribute("operandSegmentSizes").numbers),
    "func.func": entryFitsSignature,
  },
});
