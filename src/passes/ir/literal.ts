import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const constantOf = (type: string) => inFunction("", `%0 = "tf.Const"() {value = dense<256> : ${type}} : () -> ${type}`);

export const irLiteral = defineRule({
  id: "ir/literal",
  severity: "error",
  stage: "reading",
  summary: "A literal must fit its type.",
  why: "MLIR's parser rejects an integer out of range, an integer literal for a float type and the reverse. A signless type takes both ranges: 200 is a legal i8, and means -56.",
  references: ["llvm:mlir/lib/AsmParser/AttributeParser.cpp"],
  examples: examplePair(constantOf, "tensor<i8>", "tensor<i16>"),
});
