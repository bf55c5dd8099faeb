import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const squaring = (name: string) => inFunction("%x: tensor<4xf32>", `%0 = ${name} %x, %x : tensor<4xf32>`);

export const misspeltName = defineRule({
  id: "syntax/misspelt-name",
  severity: "warning",
  stage: "reading",
  summary: "The name of an op, a dialect, a type, an attribute or a field must not be a slip away from a known one.",
  why: "MLIR's parser rejects a name that it lacks. This is a warning, since a newer upstream may have added the name. A slip is one character dropped, added, replaced or swapped with its neighbour, or a difference in case or underscores. Names that differ in a number, and short names that differ in a letter, count as different words. An unknown name that resembles none is left unchecked.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: examplePair(squaring, "stablehlo.mutliply", "stablehlo.multiply"),
});
