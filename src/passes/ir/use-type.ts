import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const CAST = '%0 = "tf.Cast"(%x) : (tensor<4xf32>) -> tensor<4xbf16>';
const negating = (name: string) =>
  inFunction("%x: tensor<4xf32>", CAST, `%1 = "tf.Neg"(${name}) : (tensor<4xbf16>) -> tensor<4xbf16>`);

export const useType = defineRule({
  id: "ir/use-type",
  severity: "error",
  stage: "reading",
  summary: "Each use of a value must spell the type of its definition.",
  why: "MLIR has no implicit conversion, not even from a static shape to a dynamic one, and its parser rejects the use. Only the first such use of a value is reported.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: examplePair(negating, "%x", "%0"),
});
