import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const squaring = (types: string) =>
  inFunction("%x: tensor<4xf32>", `%0 = "tf.Mul"(%x, %x) : (${types}) -> tensor<4xf32>`);

export const signatureCount = defineRule({
  id: "ir/signature-count",
  severity: "error",
  stage: "reading",
  summary: "An op's signature must list one type for each operand, and for each result that is named.",
  why: "MLIR's parser rejects the op. Several results take one name as `%name:2`.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: examplePair(squaring, "tensor<4xf32>", "tensor<4xf32>, tensor<4xf32>"),
});
