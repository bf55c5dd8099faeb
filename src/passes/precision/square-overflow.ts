import { findUser, isAny, isSameData, squaredIn } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { hloExample } from "../checks/precision/examples.ts";
import { tooLargeToSquare } from "../checks/precision/rounding.ts";
import { forOperators, forSmallTerms, isTotal } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const adjusts = isAny("move", "convert", "add", "addAll", "multiply", "divide", "maximum", "join", "sum");

const isRoot = ({ operator, inputs }: Term): boolean =>
  operator === "sqrt" || operator === "rsqrt" || (operator === "power" && Math.abs(inputs[1]?.constant ?? 0) === 0.5);

function totalOfSquares(term: Term): Term | undefined {
  if (term.operator === "dot") return isSameData(term.inputs[0], term.inputs[1]) ? term : undefined;
  return squaredIn(term) && findUser(term, isTotal);
}

function overflowingSquare(term: Term): Finding | undefined {
  const { op, format, typeName } = term;
  if (!format || !term.hasShortRange) return undefined;
  const total = totalOfSquares(term);
  const root = term.operator === "norm" ? term : total && findUser(total, isRoot, adjusts);
  if (!root || term.range.greatest < Infinity) return undefined;
  return {
    message: `${op.name} squares in ${typeName} for a norm, which a single element of ${tooLargeToSquare(format.largest)} makes infinite`,
    related: root === term ? [] : [{ at: root.op, message: "the norm is taken here" }],
    notes: ["all that is divided by that norm becomes 0, and widening the square afterwards does not help"],
    help: "cast the input to f32 before it is squared",
  };
}

const normExample = (element: string) =>
  hloExample(
    `tensor<64x${element}>`,
    `%0 = dot %x, %x : (tensor<64x${element}>, tensor<64x${element}>) -> tensor<${element}>`,
    `%1 = rsqrt %0 : tensor<${element}>`,
  );

export const squareOverflow = defineRule({
  id: "precision/square-overflow",
  severity: "warning",
  stage: "advice",
  summary: "The squares under a norm should not be computed in f16.",
  why: "256² is beyond f16, and the activations of large networks have outliers of that size. One of them makes the norm infinite, and the whole normalized row 0. JAX widens for a mean by itself, but only after the square. Bounded data, such as a tanh, is not reported.",
  examples: examplePair(normExample, "f16", "bf16"),
  checkModule: oncePerMessage(
    forSmallTerms(forOperators(["square", "multiply", "squaredDifference", "dot", "norm"], overflowingSquare)),
  ),
});
