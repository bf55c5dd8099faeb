import { resolveFunction } from "../../analysis/symbols.ts";
import { asNumbers } from "../../ast/attribute-queries.ts";
import { entryBlock, parentOp, signatureOf, symbolName } from "../../ast/navigation.ts";
import { sum } from "../../ast/numbers.ts";
import type { Operation } from "../../ast/operation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { showType } from "../../ast/type-queries.ts";
import { inFunction } from "../example.ts";
import { firstFault } from "../first-fault.ts";
import { defineRule, type Finding } from "../rule.ts";
import { argumentList, functionLists, listMismatch, operandList, resultList } from "../type-lists.ts";
import { verifiersByOp } from "../verifiers.ts";

const returning = (type: string) => `func.func @main(%x: tensor<4xbf16>) -> ${type} {\n  return %x : tensor<4xbf16>\n}`;

export const returnType = defineRule({
  id: "ir/return-type",
  severity: "error",
  verifier: true,
  summary: "A function must return exactly the types that it declares.",
  why: "MLIR's verifier rejects it. After a change of precision inside a function, its signature must change too, or the result must be cast back.",
  examples: { failing: returning("tensor<4xf32>"), passing: returning("tensor<4xbf16>") },
  ops: ["func.return"],
  check(op, { report }) {
    const func = parentOp(op);
    const declared = func?.name === "func.func" ? functionLists(func).gives : undefined;
    const finding = listMismatch(op, operandList(op), declared);
    if (finding) report(finding);
  },
});

function callMismatch(op: Operation): Finding | undefined {
  const { takes, gives } = functionLists(resolveFunction(op, op.attributes.get("callee")));
  return listMismatch(op, operandList(op), takes) ?? listMismatch(op, resultList(op), gives);
}

function functionValueMismatch(op: Operation): Finding | undefined {
  const func = resolveFunction(op, op.attributes.get("value"));
  const [found, signature] = [op.results[0]?.type, func && signatureOf(func)];
  if (!func || !found || !signature || !typesDiffer(found, signature)) return undefined;
  const name = `@${symbolName(func)}`;
  return {
    op,
    part: { result: 0 },
    message: `func.constant gives ${showType(found)}, but ${name} has the type ${showType(signature)}`,
    label: `expected ${showType(signature)}`,
    related: [{ op: func, message: `${name} is declared here` }],
    help: `write ${showType(signature)} here, or change the signature of ${name}`,
  };
}

const calling = (type: string) =>
  `func.func private @log(tensor<4xf32>)\n${inFunction(`%x: ${type}`, `call @log(%x) : (${type}) -> ()`)}`;

export const callSignature = defineRule({
  id: "ir/call-signature",
  severity: "error",
  verifier: true,
  summary: "A call must have exactly the types of the function that it calls.",
  why: "MLIR's verifier rejects it. Unlike TensorFlow's control flow, `func.call` does not even take a static shape for a dynamic one.",
  examples: { failing: calling("tensor<4xf16>"), passing: calling("tensor<4xf32>") },
  ...verifiersByOp({ "func.call": callMismatch, "func.constant": functionValueMismatch }),
});

function entryMismatch(op: Operation): Finding | undefined {
  const [block, { takes }] = [entryBlock(op), functionLists(op)];
  const declared = takes && { ...takes, placeOf: () => ({ op }) };
  return block && listMismatch(op, argumentList(op, block, "the entry block"), declared);
}

function branchMismatch(op: Operation): Finding | undefined {
  const [conditions = 0, ...sizes] =
    op.name === "cf.br" ? [0, op.operands.length] : (asNumbers(op.attributes.get("operandSegmentSizes")) ?? []);
  if (sizes.length !== op.successors.length || parentOp(op)?.status !== "read") return undefined;
  return firstFault(op.successors, (block, at) => {
    if (block === block.parent.blocks[0]) {
      return {
        op,
        message: `${op.name} cannot branch to the entry block ${block.label}`,
        help: "add a block to loop to",
      };
    }
    const start = conditions + sum(sizes.slice(0, at));
    const passed = operandList(op, start, start + (sizes[at] ?? 0));
    return listMismatch(op, passed, argumentList(op, block, `${block.label}`));
  });
}

const branching = (type: string) =>
  `func.func @main(%x: tensor<f32>) {\n  cf.br ^next(%x : tensor<f32>)\n^next(%y: ${type}):\n  return\n}`;

export const blockArguments = defineRule({
  id: "ir/block-arguments",
  severity: "error",
  verifier: true,
  summary: "A block's arguments must have the types of its function's signature, or of the branch to it.",
  why: "MLIR's verifier rejects it: block arguments are the only way into a block, and nothing converts them.",
  examples: { failing: branching("tensor<bf16>"), passing: branching("tensor<f32>") },
  ...verifiersByOp({ "func.func": entryMismatch, "cf.br": branchMismatch, "cf.cond_br": branchMismatch }),
});
