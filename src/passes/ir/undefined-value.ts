import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const negating = (name: string) =>
  inFunction("%x: tensor<4xf32>", `%0 = "tf.Neg"(${name}) : (tensor<4xf32>) -> tensor<4xf32>`);

export const undefinedValue = defineRule({
  id: "ir/undefined-value",
  severity: "error",
  stage: "reading",
  summary: "Each value that is used must be defined, in its region or one around it.",
  why: "MLIR's parser rejects the file. A value defined inside a region is not visible after it.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: examplePair(negating, "%y", "%x"),
});
