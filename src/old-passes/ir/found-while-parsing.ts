import { inFunction } from "../example.ts";
import { defineRule, type Rule } from "../rule.ts";

// As in MLIR, the parser makes the findings of these rules.

const constant = (value: string, type: string) =>
  inFunction("", `%0 = "tf.Const"() {value = dense<${value}> : ${type}} : () -> ${type}`);

const negate = (operand: string, type = "tensor<4xf32>") => `"tf.Neg"(${operand}) : (${type}) -> ${type}`;

const X = "%x: tensor<4xf32>";

const invalidType = defineRule({
  id: "ir/invalid-type",
  severity: "error",
  verifier: true,
  summary: "A type must be built from parts that it can hold.",
  why: "MLIR's parser rejects a tensor of tensors, a complex type of anything but numbers, and a TensorFlow resource or variant whose subtypes are not tensors.",
  examples: {
    failing: "func.func private @read(tensor<!tf_type.resource<f32>>)",
    passing: "func.func private @read(tensor<!tf_type.resource<tensor<f32>>>)",
  },
});

const literal = defineRule({
  id: "ir/literal",
  severity: "error",
  verifier: true,
  summary: "A literal must fit its type.",
  why: "MLIR's parser rejects an integer out of range, an integer literal for a float type and the reverse. A signless type takes both ranges: 200 is a legal i8, and means -56.",
  examples: { failing: constant("256", "tensor<i8>"), passing: constant("256", "tensor<i16>") },
});

const constantSize = defineRule({
  id: "ir/constant-size",
  severity: "error",
  verifier: true,
  summary: "A dense constant must hold one element, or as many as its static shape.",
  why: "MLIR's parser rejects it. With a hex payload the usual cause is a type that was edited by hand: the bytes of f32 weights are twice as many as bf16 needs.",
  examples: {
    failing: constant('"0x0000803F00000040"', "tensor<2xbf16>"),
    passing: constant('"0x803F0040"', "tensor<2xbf16>"),
  },
});

const undefinedValue = defineRule({
  id: "ir/undefined-value",
  severity: "error",
  verifier: true,
  summary: "Each value that is used must be defined, in its region or one around it.",
  why: "MLIR's parser rejects the file. A value defined inside a region is not visible after it.",
  examples: { failing: inFunction(X, `%0 = ${negate("%y")}`), passing: inFunction(X, `%0 = ${negate("%x")}`) },
});

const redefinedValue = defineRule({
  id: "ir/redefined-value",
  severity: "error",
  verifier: true,
  summary: "A value must be defined once.",
  why: "MLIR is in SSA form, and its parser rejects a name that is already in scope.",
  examples: { failing: inFunction(X, `%x = ${negate("%x")}`), passing: inFunction(X, `%y = ${negate("%x")}`) },
});

const useType = defineRule({
  id: "ir/use-type",
  severity: "error",
  verifier: true,
  summary: "Each use of a value must spell the type of its definition.",
  why: "MLIR has no implicit conversion, not even from a static shape to a dynamic one, and its parser rejects the use. Only the first such use of a value is reported.",
  examples: {
    failing: inFunction(X, `%0 = ${negate("%x", "tensor<4xbf16>")}`),
    passing: inFunction(
      X,
      '%0 = "tf.Cast"(%x) : (tensor<4xf32>) -> tensor<4xbf16>',
      `%1 = ${negate("%0", "tensor<4xbf16>")}`,
    ),
  },
});

const signatureCount = defineRule({
  id: "ir/signature-count",
  severity: "error",
  verifier: true,
  summary: "An op's signature must list one type for each operand, and for each result that is named.",
  why: "MLIR's parser rejects the op. Several results take one name as `%name:2`.",
  examples: {
    failing: inFunction(X, '%0 = "tf.Mul"(%x, %x) : (tensor<4xf32>) -> tensor<4xf32>'),
    passing: inFunction(X, '%0 = "tf.Mul"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>'),
  },
});

const branchTo = (label: string) => `func.func @main() {\n  cf.br ${label}\n^exit:\n  return\n}`;

const blockLabel = defineRule({
  id: "ir/block-label",
  severity: "error",
  verifier: true,
  summary: "Each block that a branch names must be defined once, in the same region.",
  why: "MLIR's parser rejects the region. It also rejects a label on an entry block whose arguments the op has already named.",
  examples: { failing: branchTo("^end"), passing: branchTo("^exit") },
});

export const rulesFoundWhileParsing: readonly Rule[] = [
  invalidType,
  literal,
  constantSize,
  undefinedValue,
  redefinedValue,
  useType,
  signatureCount,
  blockLabel,
];
