import { quantTypeExample } from "../checks/quant/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const typeSyntax = defineRule({
  id: "quant/type-syntax",
  severity: "error",
  stage: "reading",
  summary: "A quantized type must have an integer storage type, float literals as scales and integers as zero points.",
  why: "MLIR's parser rejects it: `1` is no scale, though `1.0` is. The type is unknown from then on, so its uses cause no other finding.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/TypeParser.cpp"],
  examples: examplePair(quantTypeExample, "uniform<i8:f32, 1:-128>", "uniform<i8:f32, 1.0:-128>"),
});
