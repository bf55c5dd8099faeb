import { operatorOf, opsComputing } from "../../analysis/arithmetic.ts";
import { constantOf, constantScalar } from "../../analysis/constants.ts";
import { keepsElements, searchForward } from "../../analysis/flow.ts";
import { writtenExtremes } from "../../analysis/rounding.ts";
import type { Use } from "../../analysis/uses.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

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
  stage: "advice",
  summary: "The f16 epsilon that guards a division, an inverse root or a logarithm should not be zero.",
  why: "Tracing rounds an epsilon such as 1e-12 to f16, and the dump shows only a 0 that is added or taken as a lower bound. TensorFlow's optimizer may then remove the addition, and nothing is left for a linter to see.",
  examples: examplePair(epsilonExample, "0.0", "1.0e-4"),
  checks: forOps(opsComputing("add", "maximum"), (op) => {
    if (dataTypeOf(op.result())?.text !== "f16") return undefined;
    const { operands, results } = op.node;
    const index = operands.findIndex((value) => constantScalar(value) === 0);
    const zero = constantOf(operands[index])?.op;
    const guarded = zero && writtenExtremes(zero.attributes).zero && useFailingOnZero(results[0])?.op;
    if (!guarded || constantOf(operands[1 - index])) return undefined;
    return {
      at: op.operand(index),
      message: `${op.name} guards ${guarded.name} with an f16 epsilon that is 0`,
      label: "is 0",
      related: [{ at: guarded, message: "gives infinity or NaN for 0" }],
      notes: ["tracing flushes any number up to 3e-8, such as an epsilon of 1e-12, to zero in f16"],
      help: "use an epsilon of at least 6.1e-5, the smallest normal f16, or do this step in f32",
    };
  }),
});
