import { parentOp } from "../../ast/navigation.ts";
import { functionLists, listMismatch, operandList } from "../checks/type-lists.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const returning = (type: string) => `func.func @main(%x: tensor<4xbf16>) -> ${type} {\n  return %x : tensor<4xbf16>\n}`;

export const returnType = defineRule({
  id: "ir/return-type",
  severity: "error",
  stage: "verifier",
  summary: "A function must return exactly the types that it declares.",
  why: "MLIR's verifier rejects it. After a change of precision inside a function, its signature must change too, or the result must be cast back.",
  references: ["llvm:mlir/lib/Dialect/Func/IR/FuncOps.cpp"],
  examples: examplePair(returning, "tensor<4xf32>", "tensor<4xbf16>"),
  checks: {
    "func.return": (op) => {
      const func = parentOp(op.node);
      return func?.name === "func.func" ? listMismatch(op, operandList(op), functionLists(func).gives) : undefined;
    },
  },
});
