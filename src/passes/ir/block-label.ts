import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const branchTo = (label: string) => `func.func @main() {\n  cf.br ${label}\n^exit:\n  return\n}`;

export const blockLabel = defineRule({
  id: "ir/block-label",
  severity: "error",
  stage: "reading",
  summary: "Each block that a branch names must be defined once, in the same region.",
  why: "MLIR's parser rejects the region. It also rejects a label on an entry block whose arguments the op has already named.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: examplePair(branchTo, "^end", "^exit"),
});
