import { inFunction } from "../example.ts";
import { defineRule, type Rule } from "../rule.ts";

// The parser makes the findings of these rules.

const invalid = defineRule({
  id: "syntax/invalid",
  severity: "error",
  verifier: true,
  summary: "The text must follow MLIR's grammar.",
  why: "MLIR's parser stops at the first syntax error. mlir-lint goes on at the next op, and gives the results of the broken one an unknown type, so that nothing else is blamed for it.",
  examples: {
    failing: inFunction("%x: tensor<4xf32>", '%0 = "tf.Neg"(%x) (tensor<4xf32>) -> tensor<4xf32>'),
    passing: inFunction("%x: tensor<4xf32>", '%0 = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>'),
  },
});

const alias = defineRule({
  id: "syntax/alias",
  severity: "error",
  verifier: true,
  summary: "Each alias of a type, an attribute or a location must be defined once, and not in terms of itself.",
  why: "MLIR's parser rejects the file. It usually means that ops were copied out of a dump without the `!name` and `#name` lines around them.",
  examples: {
    failing: "func.func private @load() -> !weights",
    passing: "!weights = tensor<64x64xf32>\nfunc.func private @load() -> !weights",
  },
});

const duplicateAttribute = defineRule({
  id: "syntax/duplicate-attribute",
  severity: "error",
  verifier: true,
  summary: "A dictionary must name each attribute once.",
  why: "MLIR's parser rejects a repeated key, even with the same value.",
  examples: {
    failing: inFunction("", '"tf.NoOp"() {device = "/CPU:0", device = "/GPU:0"} : () -> ()'),
    passing: inFunction("", '"tf.NoOp"() {device = "/GPU:0"} : () -> ()'),
  },
});

const doubling = (times: number) =>
  [
    "!t0 = f32",
    ...Array.from({ length: times }, (_, at) => `!t${at + 1} = tuple<${`!t${at}, `.repeat(9)}!t${at}>`),
  ].join("\n");

const limit = defineRule({
  id: "syntax/limit",
  severity: "error",
  verifier: true,
  summary: "Nesting, the expansion of aliases and the number of findings must stay within the limits of mlir-lint.",
  why: "The limits lie far above what real models reach, and keep a damaged or generated file from exhausting the stack or the memory. What lies past one is not checked, so it is never called clean.",
  examples: { failing: doubling(6), passing: doubling(2) },
});

const unreadOp = defineRule({
  id: "syntax/unread-op",
  severity: "note",
  verifier: true,
  summary: "An op in a custom syntax that mlir-lint does not know is skipped.",
  why: "Only its dialect knows where the types stand in such an op. It is counted as unread, and its results have an unknown type, which causes no finding. Ops in its regions are still checked.",
  examples: {
    failing: inFunction("%x: f32", "%0 = acme.twice %x : f32"),
    passing: inFunction("%x: f32", '%0 = "acme.twice"(%x) : (f32) -> f32'),
  },
});

export const syntaxRules: readonly Rule[] = [invalid, alias, duplicateAttribute, limit, unreadOp];
