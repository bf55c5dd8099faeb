import { defineRule } from "../rule.ts";

export const syntaxAlias = defineRule({
  id: "syntax/alias",
  severity: "error",
  stage: "reading",
  summary: "Each alias of a type, an attribute or a location must be defined once, and not in terms of itself.",
  why: "MLIR's parser rejects the file. It usually means that ops were copied out of a dump without the `!name` and `#name` lines around them.",
  references: ["llvm:mlir/lib/AsmParser/Parser.cpp"],
  examples: {
    failing: "func.func private @load() -> !weights",
    passing: "!weights = tensor<64x64xf32>\nfunc.func private @load() -> !weights",
  },
});
