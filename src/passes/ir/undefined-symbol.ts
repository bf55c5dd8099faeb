import { calleesExist } from "../checks/callees.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const calling = (name: string) => `func.func private @warm_up()\n${inFunction("", `call @${name}() : () -> ()`)}`;

export const undefinedSymbol = defineRule({
  id: "ir/undefined-symbol",
  severity: "error",
  stage: "verifier",
  summary: "A call or a function constant must name a function of its module.",
  why: "MLIR's verifier rejects it. A section of a pass log is not held to this, since it may show one function alone.",
  references: ["llvm:mlir/lib/Dialect/Func/IR/FuncOps.cpp"],
  examples: examplePair(calling, "warmup", "warm_up"),
  checks: { "func.call": calleesExist("callee"), "func.constant": calleesExist("value") },
});
