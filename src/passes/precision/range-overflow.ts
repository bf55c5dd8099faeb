import { productOf } from "../../analysis/numbers/algebra.ts";
import { exactRangeOf } from "../../analysis/numbers/evaluate.ts";
import { between, type Interval } from "../../analysis/numbers/interval.ts";
import { lostPositionsIn } from "../../analysis/numbers/positions.ts";
import { overflowingEnd, within } from "../../analysis/numbers/range.ts";
import { isAny, isLimit, isSameData, isSmallInteger, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { castRounding, leavesRange } from "../../analysis/rounding.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { hloExample } from "../checks/precision/examples.ts";
import { overflowResult, showNumber } from "../checks/precision/rounding.ts";
import { finiteRangeOf, forOperators, forSmallTerms } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** A limit this many times beyond the type's end was set to be out of the way, and says nothing of the data. */
const IDLE_LIMIT = 256;

const keepsSize = isAny("move", "convert", "round", "floor", "ceil");
const guardsPeak = isAny("move", "convert", "maximum", "add");

/** `x / max|x| × 127` reaches ±127, as in every quantizer that scales by the largest element. */
function scaledPeak(cast: Term): Interval | undefined {
  const scaled = sourcesOf(cast, keepsSize).at(-1);
  if (scaled?.operator !== "multiply" && scaled?.operator !== "divide") return undefined;
  const { coefficient, above, below } = productOf(scaled);
  const peak =
    above.length === 1 && below.length === 1 ? sourcesOf(below[0], guardsPeak).find(isAny("max")) : undefined;
  const sizes = peak?.inputs[0]?.core;
  const isOwnPeak = sizes?.operator === "abs" && isSameData(sizes.inputs[0], above[0]);
  return isOwnPeak ? between(0, Math.abs(coefficient)) : undefined;
}

/** The end of the interval that the term's type cannot hold. */
function excessIn(term: Term, reached: Interval, held: Interval): number | undefined {
  const excess = term.format
    ? overflowingEnd(reached, term.format)
    : [reached.greatest, reached.least].find((end) => Math.trunc(end) > held.greatest || Math.trunc(end) < held.least);
  const isIdle = excess !== undefined && isLimit(term.core) && Math.abs(excess) > IDLE_LIMIT * held.greatest;
  return isIdle ? undefined : excess;
}

/** Integers are cut on purpose where only their bits matter. In arith the ops, and not the types, have a sign. */
function keepsBits({ operator, op, type, inputs: [input] }: Term, reached: Interval): boolean {
  if (type?.kind !== "integer") return false;
  if (dialectOf(op.name) === "arith" && op.name !== "arith.fptosi" && within(reached, between(0, 2 ** type.width - 1)))
    return true;
  return (
    input?.type?.kind === "integer" &&
    (reached.least === reached.greatest
      ? input.core.operator === "constant"
      : operator === "convert" && input.type.width === type.width)
  );
}

function overflow(term: Term): Finding | undefined {
  const { op, operator, format, type, typeName, inputs } = term;
  if (!type || !(term.hasShortRange || isSmallInteger(term))) return undefined;
  const hasEvidence = inputs.length === 0 || inputs.some((input) => input.range.reached);
  const reached =
    (hasEvidence ? exactRangeOf(term).reached : undefined) ?? (operator === "convert" ? scaledPeak(term) : undefined);
  if (!reached) return undefined;
  const held = finiteRangeOf(type, format);
  const excess = excessIn(term, reached, held);
  if (excess === undefined || keepsBits(term, reached)) return undefined;
  // precision/long-sum, precision/inexact-positions and precision/constant-overflow report these.
  if (format && (operator === "sum" || operator === "runningSum" || lostPositionsIn(term))) return undefined;
  if (operator === "convert" && leavesRange(castRounding(term))) return undefined;
  const source = term.core;
  const outcome = format ? `becomes ${overflowResult(excess, format)}` : "wraps round or saturates";
  return {
    message: `${op.name} ${operator === "convert" ? "casts" : "computes"} numbers that reach ${showNumber(excess)} ${operator === "convert" ? "to" : "in"} ${typeName}, which holds only ${showNumber(held.least)} to ${showNumber(held.greatest)}`,
    related:
      operator === "convert" ? [{ at: source.op, message: `this gives numbers that reach ${showNumber(excess)}` }] : [],
    notes: [`${showNumber(excess)} ${outcome}`],
    help: `use a type that holds them, or scale and clamp them to the range of ${typeName}`,
  };
}

const clampExample = (element: string) =>
  hloExample(
    "tensor<8xf32>",
    "%low = constant dense<0.0>",
    "%high = constant dense<255.0>",
    "%0 = clamp %low, %x, %high",
    `%1 = convert %0 : (tensor<8xf32>) -> tensor<8x${element}>`,
  );

export const rangeOverflow = defineRule({
  id: "precision/range-overflow",
  severity: "warning",
  stage: "advice",
  summary: "Numbers that the program itself leads to should fit their f16 or 8-bit type.",
  why: "A clamp to 0..255 that is cast to i8, a count of 1,000 flags in ui8, or data that is scaled to 448 for a float that ends at 240, is wrong for ordinary input. The evidence is the program's own constants, limits, shapes and counts. An input that is merely unbounded is none.",
  examples: examplePair(clampExample, "i8", "ui8"),
  checkModule: forSmallTerms(
    forOperators(
      ["convert", "iota", "add", "subtract", "multiply", "divide", "square", "sum", "runningSum", "argmax"],
      overflow,
    ),
  ),
});
