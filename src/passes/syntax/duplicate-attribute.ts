import { inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

export const duplicateAttribute = defineRule({
  id: "syntax/duplicate-attribute",
  severity: "error",
  stage: "reading",
  summary: "A dictionary must name each attribute once.",
  why: "MLIR's parser rejects a repeated key, even with the same value.",
  references: ["llvm:mlir/lib/AsmParser/AttributeParser.cpp"],
  examples: {
    failing: inFunction("", '"tf.NoOp"() {device = "/CPU:0", device = "/GPU:0"} : () -> ()'),
    passing: inFunction("", '"tf.NoOp"() {device = "/GPU:0"} : () -> ()'),
  },
});
