import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const defining = (name: string) =>
  inFunction("%x: tensor<4xf32>", `${name} = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>`);

export const redefinedValue = defineRule({
  id: "ir/redefined-value",
  severity: "error",
  stage: "reading",
  summary: "A value must be defined once.",
  why: "MLIR is in SSA form, and its parser rejects a name that is already in scope.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: examplePair(defining, "%x", "%y"),
});
