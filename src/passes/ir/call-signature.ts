import { signatureOf, symbolName } from "../../ast/navigation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { showType } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { calleeOf } from "../checks/callees.ts";
import { functionLists, listMismatch, operandList, resultList } from "../checks/type-lists.ts";
import { examplePair, inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function fitsCallee(op: OpView): Finding | undefined {
  const { takes, gives } = functionLists(calleeOf(op, "callee"));
  return listMismatch(op, operandList(op), takes) ?? listMismatch(op, resultList(op), gives);
}

function hasTypeOfFunction(op: OpView): Finding | undefined {
  const [func, result] = [calleeOf(op, "value"), op.result()];
  const signature = func && signatureOf(func);
  if (!func || !signature || !typesDiffer(result.type, signature)) return undefined;
  const [name, expected] = [`@${symbolName(func)}`, showType(signature)];
  return {
    at: result,
    message: `func.constant gives ${showType(result.type)}, but ${name} has the type ${expected}`,
    label: `expected ${expected}`,
    related: [{ at: func, message: `${name} is declared here` }],
    help: `write ${expected} here, or change the signature of ${name}`,
  };
}

const calling = (type: string) =>
  `func.func private @log(tensor<4xf32>)\n${inFunction(`%x: ${type}`, `call @log(%x) : (${type}) -> ()`)}`;

export const callSignature = defineRule({
  id: "ir/call-signature",
  severity: "error",
  stage: "verifier",
  summary: "A call must have exactly the types of the function that it calls.",
  why: "MLIR's verifier rejects it. Unlike TensorFlow's control flow, `func.call` does not even take a static shape for a dynamic one.",
  references: ["llvm:mlir/lib/Dialect/Func/IR/FuncOps.cpp"],
  examples: examplePair(calling, "tensor<4xf16>", "tensor<4xf32>"),
  checks: { "func.call": fitsCallee, "func.constant": hasTypeOfFunction },
});
