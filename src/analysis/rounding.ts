// What an op does to constant numbers when it writes them in, or casts them to, a float type.

import type { Attribute, Attributes } from "../ast/attributes.ts";
import { type FloatFormat, floatFormat, roundToFormat } from "../ast/float-formats.ts";
import type { Operation, OpSignature } from "../ast/operation.ts";
import { dataTypeOf, elementOf } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { memoize, memoizePairs } from "../collections/memoize.ts";
import { writtenValues } from "./constants.ts";
import { fitsExactly } from "./conversion-loss.ts";
import type { Interval } from "./numbers/interval.ts";
import { termsOf } from "./numbers/numbers.ts";
import { overflowingEnd } from "./numbers/range.ts";
import { isAny, sourcesOf } from "./numbers/search.ts";
import type { Term } from "./numbers/term.ts";
import { CASTS } from "./op-classes.ts";

export interface Rounding {
  /** The numbers before they are rounded. */
  readonly values: readonly number[];
  readonly type: Type;
  readonly format: FloatFormat;
  /** For a cast, the constant op behind it. */
  readonly source?: Operation;
}

function roundingTo(type: Type, values: readonly number[] | undefined, source?: Operation): Rounding | undefined {
  const format = floatFormat(type);
  return format && values && { values, type, format, source };
}

/** Undefined unless a written decimal is out of the range of its type. */
const literalRounding = memoize((attribute: Attribute): Rounding | undefined => {
  const isLiteral =
    attribute.kind === "float" || (attribute.kind === "elements" && attribute.content.form === "literal");
  const rounding = isLiteral ? roundingTo(elementOf(attribute.type), writtenValues(attribute)) : undefined;
  return leavesRange(rounding) ? rounding : undefined;
});

const picks = isAny("move", "convert", "select", "either");
const appliesMask = isAny("add", "multiply");
const isMask = ({ range }: Term): boolean => range.least === 0 && range.greatest === 1;

/**
 * Makes a test of whether some of a term's elements are those of an input: the sides of a select, or what a 0/1 mask
 * scales. A mask that overflows is also followed through the scores that it has been added to.
 */
function passesTo(reached: Interval, format: FloatFormat): (term: Term) => boolean {
  const overflows = overflowingEnd(reached, format) !== undefined;
  return (term) =>
    picks(term) || (overflows ? appliesMask(term) : term.operator === "multiply" && term.inputs.some(isMask));
}

function roundingOfConstant(term: Term, type: Type): Rounding | undefined {
  const { core, constant } = term;
  if (core.operator !== "constant") return undefined;
  const values = constant === undefined ? writtenValues(core.op.attributes.get("value")) : [constant];
  return roundingTo(type, values, core.op);
}

/** For a cast of a constant, or of data that a constant is selected or masked into. */
export function castRounding({ inputs: [input], type, format, hasShortRange }: Term): Rounding | undefined {
  if (!input?.type || !type || !format || fitsExactly(input.type, type)) return undefined;
  if (input.core.operator === "constant") return roundingOfConstant(input, type);
  const sources = sourcesOf(
    input,
    hasShortRange && input.range.reached ? passesTo(input.range.reached, format) : picks,
  );
  return sources
    .map((term) => (term.operator === "constant" ? roundingOfConstant(term, type) : undefined))
    .find(leavesRange);
}

function writtenRounding(op: OpSignature): Rounding | undefined {
  const attribute = op.attributes.get("value");
  return attribute && literalRounding(attribute);
}

/** For a constant op, or a cast of a constant, whose result is a float that may not hold the numbers. */
export function roundingOf(op: Operation): Rounding | undefined {
  const type = dataTypeOf(op.results[0]);
  if (type?.kind !== "float") return undefined;
  if (!CASTS.has(op.name)) return writtenRounding(op);
  const calls = termsOf(op.results[0]).map(castRounding);
  return calls.find(leavesRange) ?? calls.find(Boolean);
}

/** Whether a constant op or a cast can take a number out of range, judged by its types and attributes alone. */
export function mayLeaveRange(op: OpSignature): boolean {
  if (!CASTS.has(op.name)) return writtenRounding(op) !== undefined;
  const [from, to] = [dataTypeOf(op.operands[0]), dataTypeOf(op.results[0])];
  const format = to && floatFormat(to);
  if (!from || !to || !format) return false;
  return from.kind === "integer" ? 2 ** from.width > format.largest : !fitsExactly(from, to);
}

function summarize(values: readonly number[], format: FloatFormat) {
  const overflowing = values.filter(
    (value) => Number.isFinite(value) && !Number.isFinite(roundToFormat(value, format)),
  );
  const vanishing = values.filter((value) => value !== 0 && roundToFormat(value, format) === 0);
  return {
    firstChanged: values.find((value) => !Object.is(roundToFormat(value, format), value)),
    /** The first negative number that overflows, and the first positive one. */
    overflows: [overflowing.find((value) => value < 0), overflowing.find((value) => value > 0)].flatMap(
      (value) => value ?? [],
    ),
    firstVanishing: vanishing[0],
    /** Among the numbers that are not zero. */
    vanishingShare: vanishing.length / Math.max(1, values.filter(Boolean).length),
  };
}

const summaries = memoizePairs(summarize);

/** One constant may be cast many times, so its numbers are gone through once for each format. */
export const outcomeOf = ({ values, format }: Rounding) => (values.length > 1 ? summaries : summarize)(values, format);

export function leavesRange(rounding: Rounding | undefined): boolean {
  const outcome = rounding && outcomeOf(rounding);
  return outcome !== undefined && (outcome.overflows.length > 0 || outcome.firstVanishing !== undefined);
}

/** The infinity that a constant op spells out, and whether it spells only zeros. Numbers that round to these do not count. */
export const writtenExtremes = memoize((attributes: Attributes) => {
  const values = writtenValues(attributes.get("value")) ?? [];
  return { infinity: values.find((value) => Math.abs(value) === Infinity), zero: values.every((value) => value === 0) };
});
