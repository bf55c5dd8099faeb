import { isPublic, symbolName } from "../../ast/navigation.ts";
import { defineRule } from "../rule.ts";

export const publicDeclaration = defineRule({
  id: "ir/public-declaration",
  severity: "error",
  stage: "verifier",
  summary: "A function without a body must not be public.",
  why: "MLIR's verifier rejects it: a public symbol is one that the module defines, and a function is public unless it says otherwise.",
  references: ["llvm:mlir/include/mlir/IR/SymbolInterfaces.td"],
  examples: { failing: "func.func @log(tensor<f32>)", passing: "func.func private @log(tensor<f32>)" },
  checks: {
    "func.func": ({ node }) => {
      if (!isPublic(node) || node.regions[0]?.blocks.length !== 0) return undefined;
      const name = `@${symbolName(node)}`;
      return { message: `${name} has no body, so it cannot be public`, help: `write func.func private ${name}` };
    },
  },
});
