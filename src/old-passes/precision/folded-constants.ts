// Tracing rounds a Python number before any dump is written, so only its use shows that it has left the range.
import { operatorOf, opsComputing } from "../../analysis/arithmetic.ts";
import { constantOf, constantScalar, writtenValues } from "../../analysis/constants.ts";
import { keepsElements, searchForward, usedOnlyAs } from "../../analysis/flow.ts";
import type { Use } from "../../analysis/uses.ts";
import type { Attributes } from "../../ast/attributes.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { memoize } from "../../collections/memoize.ts";
import { defineRule } from "../rule.ts";

/** A number that is only rounded to these has its finding where that happens. */
const spelledExtremes = memoize((attributes: Attributes) => {
  const values = writtenValues(attributes.get("value")) ?? [];
  return { infinity: values.find((value) => Math.abs(value) === Infinity), zero: values.every((value) => value === 0) };
});

const isOnlySelected = usedOnlyAs(({ op }) => operatorOf(op) === "select");

const maskExample = (mask: string): string => `func.func @mask(%is_pad: tensor<8xf16>) -> tensor<8xf16> {
  %big = stablehlo.constant dense<${mask}> : tensor<8xf16>
  %0 = stablehlo.multiply %is_pad, %big : tensor<8xf16>
  return %0 : tensor<8xf16>
}`;

export const infiniteFactor = defineRule({
  id: "precision/infinite-factor",
  severity: "warning",
  verifier: false,
  summary: "A value should not be multiplied by a constant infinity.",
  why:
    "Zero times infinity is NaN, so a 0/1 mask that is multiplied by it spoils every position that it should leave " +
    "alone. In f16 this is how a mask of -1e9 looks once it is traced: 0xFC00. The same constant is harmless at the " +
    "start of a max reduction, and so is a product that only a select picks from.",
  examples: { failing: maskExample("0xFC00"), passing: maskExample("-1.0e4") },
  ops: opsComputing("multiply"),
  check(op, { report }) {
    const [result] = op.results;
    const type = dataTypeOf(result);
    if (type?.kind !== "float") return;
    for (const operand of [0, 1]) {
      const constant = constantOf(op.operands[operand]);
      const infinity = constant && spelledExtremes(constant.op.attributes).infinity;
      if (!constant || !infinity || constantOf(op.operands[1 - operand])?.values.every(Boolean)) continue;
      if (isOnlySelected(result)) return;
      const shown = infinity < 0 ? "-infinity" : "infinity";
      return report({
        op,
        part: { operand },
        message: `${op.name} multiplies by a constant ${shown} in ${type.text}, which gives NaN wherever the other operand is 0`,
        label: `is ${shown}`,
        related: [{ op: constant.op, message: "the constant is written here" }],
        notes: type.text === "f16" ? ["tracing turns any number beyond 65504, such as a mask of -1e9, into this"] : [],
        help: "use a finite mask such as -1e4, or select the masked positions instead of multiplying",
      });
    }
  },
});

function failsOnZero({ op, operand }: Use): boolean {
  const operator = operatorOf(op);
  return (
    operator === "rsqrt" || operator === "log" || operator === "reciprocal" || (operator === "divide" && operand === 1)
  );
}

const useFailingOnZero = searchForward(failsOnZero, (use) => keepsElements(use) || operatorOf(use.op) === "sqrt");

const epsilonExample = (epsilon: string): string => `func.func @normalize(%variance: tensor<8xf16>) -> tensor<8xf16> {
  %epsilon = stablehlo.constant dense<${epsilon}> : tensor<8xf16>
  %0 = stablehlo.add %variance, %epsilon : tensor<8xf16>
  %1 = stablehlo.rsqrt %0 : tensor<8xf16>
  return %1 : tensor<8xf16>
}`;

export const zeroEpsilon = defineRule({
  id: "precision/zero-epsilon",
  severity: "warning",
  verifier: false,
  summary: "The f16 epsilon that guards a division, an inverse root or a logarithm should not be zero.",
  why:
    "Tracing rounds an epsilon such as 1e-12 to f16, and the dump shows only a 0 that is added or taken as a lower " +
    "bound. TensorFlow's optimizer may then remove the addition, and nothing is left for a linter to see.",
  examples: { failing: epsilonExample("0.0"), passing: epsilonExample("1.0e-4") },
  ops: opsComputing("add", "maximum"),
  concerns: (op) => dataTypeOf(op.results[0])?.text === "f16",
  check(op, { report }) {
    const operand = op.operands.findIndex((value) => constantScalar(value) === 0);
    const zero = constantOf(op.operands[operand])?.op;
    const guarded = zero && spelledExtremes(zero.attributes).zero && useFailingOnZero(op.results[0])?.op;
    if (!guarded || constantOf(op.operands[1 - operand])) return;
    report({
      op,
      part: { operand },
      message: `${op.name} guards ${guarded.name} with an f16 epsilon that is 0`,
      label: "is 0",
      related: [{ op: guarded, message: "gives infinity or NaN for 0" }],
      notes: ["tracing flushes any number up to 3e-8, such as an epsilon of 1e-12, to zero in f16"],
      help: "use an epsilon of at least 6.1e-5, the smallest normal f16, or do this step in f32",
    });
  },
});
