import { productOf } from "../../analysis/numbers/algebra.ts";
import { isAny, isSameData, keepsNumbers, sourcesOf, squaredIn } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { forTerms, isTotal } from "../checks/precision/terms.ts";
import { halfStepOf } from "../checks/precision/updates.ts";
import { examplePair, inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const scales = isAny("move", "convert", "multiply", "divide", "square", "power");

/** The sum or mean that a term is a multiple of. A count that is only known at run time may divide it. */
function totalIn(term: Term | undefined): Term | undefined {
  const totals = term ? productOf(term).above.filter((factor) => factor.count !== 1 || isTotal(factor)) : [];
  return totals.length === 1 ? totals.find(isTotal) : undefined;
}

function squaredTotalIn(term: Term): Term | undefined {
  const [first, second, third] = productOf(term).above;
  if (!first || third) return undefined;
  return totalIn(second ? (isSameData(first, second) ? first : undefined) : squaredIn(first));
}

function onePassVariance(term: Term): Finding | undefined {
  const [left, right] = term.inputs;
  if (!left || !right || !scales(right.core)) return undefined;
  const total = squaredTotalIn(right);
  const totalOfSquares = total && totalIn(left);
  const square = totalOfSquares?.inputs[0]?.core;
  if (!total || !square || !isSameData(squaredIn(square), total.inputs[0])) return undefined;
  const moments = [left, right].flatMap((side) => sourcesOf(side, scales));
  const squares = sourcesOf(totalOfSquares.inputs[0], keepsNumbers);
  const small = [term, ...moments, ...squares].find((each) => each.isSmallFloat && each.constant === undefined);
  if (!small) return undefined;
  const ratio = Math.round(Math.sqrt(1 / halfStepOf(small)));
  return {
    message: `${term.op.name} takes a variance as E[x²] − E[x]² from moments that are rounded to ${small.typeName}, so it is all error once the mean is ${ratio} times the deviation`,
    related: small === term ? [] : [{ at: small.op, message: `rounded to ${small.typeName} here` }],
    notes: ["the two moments are then nearly equal, and their difference may be 0 or negative"],
    help: "cast the input to f32 first, or subtract the mean before you square",
  };
}

function varianceExample(element: string): string {
  const [row, one] = [`tensor<64x${element}>`, `tensor<${element}>`];
  const mean = (of: string) => `"tf.Mean"(${of}, %axis) : (${row}, tensor<i32>) -> ${one}`;
  return inFunction(
    `%x: ${row}`,
    "%axis = arith.constant dense<0> : tensor<i32>",
    `%0 = "tf.Square"(%x) : (${row}) -> ${row}`,
    `%1 = ${mean("%0")}`,
    `%2 = ${mean("%x")}`,
    `%3 = "tf.Square"(%2) : (${one}) -> ${one}`,
    `%4 = "tf.Sub"(%1, %3) : (${one}, ${one}) -> ${one}`,
  );
}

export const cancellation = defineRule({
  id: "precision/cancellation",
  severity: "warning",
  stage: "advice",
  summary: "A variance should not be the difference of two moments that are rounded to 16 bits.",
  why: "For a mean of 20 and a deviation of 1, E[x²] is 401 and E[x]² is 400, where bf16 has steps of 2. The difference is 179% off, and half the time 0 or negative. The same formula on data that is widened first is not reported.",
  examples: examplePair(varianceExample, "bf16", "f32"),
  checkModule: oncePerMessage(forTerms({ subtract: onePassVariance })),
});
