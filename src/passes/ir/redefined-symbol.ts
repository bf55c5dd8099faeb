import { symbolTable } from "../../analysis/symbols.ts";
import { parentOp } from "../../ast/navigation.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function isFirstOfItsName(op: OpView): Finding | undefined {
  const name = op.attribute("sym_name").string;
  const module = parentOp(op.node);
  if (name === undefined || module?.name !== "builtin.module") return undefined;
  const first = symbolTable(module).get(name);
  if (first === op.node || first?.status !== "read") return undefined;
  return {
    message: `@${name} is defined twice in this module`,
    related: [{ at: first, message: "first defined here" }],
    help: "rename one of them, or put a // ----- line between separate modules",
  };
}

export const redefinedSymbol = defineRule({
  id: "ir/redefined-symbol",
  severity: "error",
  stage: "verifier",
  summary: "The symbols of a module must have different names.",
  why: "MLIR's verifier rejects it: functions cannot be overloaded by type. Modules that share a file need a `// -----` line between them.",
  references: ["llvm:mlir/lib/IR/SymbolTable.cpp"],
  examples: {
    failing: "func.func private @scale(tensor<f32>)\nfunc.func private @scale(tensor<bf16>)",
    passing: "func.func private @scale_f32(tensor<f32>)\nfunc.func private @scale_bf16(tensor<bf16>)",
  },
  checks: (name, dialects) =>
    dialects.op(name)?.attributes.some((slot) => slot.name === "sym_name") ? isFirstOfItsName : undefined,
});
