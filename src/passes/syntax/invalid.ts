import { inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

export const syntaxInvalid = defineRule({
  id: "syntax/invalid",
  severity: "error",
  stage: "reading",
  summary: "The text must follow MLIR's grammar.",
  why: "MLIR's parser stops at the first syntax error. mlir-lint goes on at the next op, and gives the results of the broken one an unknown type, so that nothing else is blamed for it.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: {
    failing: inFunction("%x: tensor<4xf32>", '%0 = "tf.Neg"(%x) (tensor<4xf32>) -> tensor<4xf32>'),
    passing: inFunction("%x: tensor<4xf32>", '%0 = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>'),
  },
});
