import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const constantOf = (bytes: string) =>
  inFunction("", `%0 = "tf.Const"() {value = dense<"${bytes}"> : tensor<2xbf16>} : () -> tensor<2xbf16>`);

export const constantSize = defineRule({
  id: "ir/constant-size",
  severity: "error",
  stage: "reading",
  summary: "A dense constant must hold one element, or as many as its static shape.",
  why: "MLIR's parser rejects it. With a hex payload the usual cause is a type that was edited by hand: the bytes of f32 weights are twice as many as bf16 needs.",
  references: ["llvm:mlir/lib/AsmParser/AttributeParser.cpp"],
  examples: examplePair(constantOf, "0x0000803F00000040", "0x803F0040"),
});
