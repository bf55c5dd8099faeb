// The range of each operator's result, from the ranges of its inputs, before it is rounded to the result's type.

import { isNotANumber, isShare, isSigmoid } from "./idioms.ts";
import * as interval from "./interval.ts";
import { hull, type Interval, magnitudeOf } from "./interval.ts";
import { ANYTHING, either, type Range, rangeFrom, rangeOfNumbers, withoutEvidence } from "./range.ts";
import { sourcesOf } from "./search.ts";
import type { Term, TermOperator } from "./term.ts";
import { SOURCES } from "./transfer-sources.ts";
import { SUMS } from "./transfer-sums.ts";

const { between, rising } = interval;

export type Transfer = (term: Term, a: Range, b: Range, c: Range) => Range;
export type Transfers = Partial<Record<TermOperator, Transfer>>;

const ZERO = rangeOfNumbers([0]);
const NOT_POSITIVE = between(-Infinity, 0);
const isPoint = ({ least, greatest }: Interval) => least === greatest;
/** Whether more is known of it than that it fits a float, or an integer of 32 bits. */
const isBounded = (range: Interval) => magnitudeOf(range) < 2 ** 31 - 1;

const unary =
  (apply: (a: Interval) => Interval, grain = (_: number) => 0, factor = (_: number) => 1): Transfer =>
  (_, a) =>
    rangeFrom(apply(a), grain(a.grain), a.reached && apply(a.reached), factor(a.factor));

const same = (value: number) => value;
const whole = (grain: number) => Math.max(1, grain);
/** A divisor may be far below its estimate, so only a small one changes the estimate of a quotient. */
const inverse = (factor: number) => 1 / Math.min(1, factor);

/** A function that comes near both its limits on ordinary data. */
function saturating(least: number, greatest: number, grain = 0): Transfer {
  const range = rangeFrom(between(least, greatest), grain, between(least, greatest));
  return () => range;
}

/** Two values with a common source need not reach their ends together, as in `x - floor(x / 8) * 8`. */
function areIndependent({ inputs: [a, b] }: Term): boolean {
  const varies = (term: Term) => term.constant === undefined;
  const behind = sourcesOf(a, varies).filter(varies);
  return behind.length === 0 || !sourcesOf(b, varies).some((term) => behind.includes(term));
}

function jointly(term: Term, a: Range, b: Range, apply: (a: Interval, b: Interval) => Interval): Interval | undefined {
  return a.reached && b.reached && (isPoint(b) || areIndependent(term)) ? apply(a.reached, b.reached) : undefined;
}

/**
 * Adding unknown data to a mask or to positions leaves their ends as far apart, so those stay evidence.
 * A single constant does not, since the data may cancel it.
 */
const spread = ({ reached }: Range, other: Range) =>
  reached && !isPoint(reached) && !other.reached && !isBounded(other) ? reached : undefined;

const additive =
  (apply: (a: Interval, b: Interval) => Interval): Transfer =>
  (term, a, b) => {
    if (a === ANYTHING && b === ANYTHING) return a;
    const right = spread(b, a);
    const reached = jointly(term, a, b, apply) ?? spread(a, b) ?? (right && apply(ZERO, right));
    return rangeFrom(apply(a, b), Math.min(a.grain, b.grain), reached, Math.max(a.factor, b.factor));
  };

/** Whether each element of `limit` is a maximum that the matching element of `data` took part in. */
function isMaximumOf(limit: Term | undefined, data: Term, depth = 3): boolean {
  const { operator, inputs = [], op } = limit?.unmoved ?? {};
  if (operator === "max") return inputs[0] === data && !op?.attributes.has("window_dimensions");
  if (operator !== "maximum" || depth === 0) return false;
  return (
    (limit === limit?.unmoved && inputs.includes(data)) || inputs.some((input) => isMaximumOf(input, data, depth - 1))
  );
}

const difference = additive(interval.difference);

const subtract: Transfer = (term, a, b, c) => {
  const range = difference(term, a, b, c);
  const [data, limit] = term.inputs;
  if (!data || !isMaximumOf(limit, data)) return range;
  return rangeFrom(interval.smaller(range, NOT_POSITIVE), range.grain, undefined, range.factor);
};

const square = unary(
  interval.squared,
  (grain) => grain * grain,
  (factor) => factor * factor,
);

/** Nothing but a 0/1 mask is multiplied by a number like -1e9. */
const masked = ({ least, greatest }: Range) => (least === greatest && least <= -1e6 ? between(least, 0) : undefined);

const multiply: Transfer = (term, a, b, c) => {
  if (term.inputs[0] === term.inputs[1]) return square(term, a, b, c);
  if (a === ANYTHING && b === ANYTHING) return a;
  return rangeFrom(
    interval.product(a, b),
    a.grain * b.grain,
    jointly(term, a, b, interval.product) ?? masked(a) ?? masked(b),
    a.factor * b.factor,
  );
};

const SHARE = rangeFrom(between(0, 1), 0, between(0, 1));

const divide: Transfer = (term, a, b) => {
  if (isShare(term) || isSigmoid(term)) return SHARE;
  // The counts of two sums cancel, as in the gradient of a log-softmax.
  const cancels = isPoint(b) || term.inputs.every(({ core }) => core.operator === "sum");
  const factor = a.factor * (cancels ? 1 / b.factor : inverse(b.factor));
  return rangeFrom(interval.quotient(a, b), 0, jointly(term, a, b, interval.quotient), factor);
};

/** A constant limit that cuts the data's range is evidence: it was put there because the data comes up to it. */
function limited(a: Range, b: Range, apply: (a: Interval, b: Interval) => Interval): Range {
  const [data, limit] = isPoint(a) ? [b, a] : [a, b];
  const isOpen = data.least < limit.least && limit.least < data.greatest && !(data.reached && isBounded(data));
  const kept = data.reached && limit.reached && apply(data.reached, limit.reached);
  const reached = isPoint(limit) && isOpen ? hull(kept ?? limit, limit) : kept;
  const factor = isPoint(limit) ? data.factor : Math.max(a.factor, b.factor);
  return rangeFrom(apply(a, b), Math.min(a.grain, b.grain), reached, factor);
}

const atLeast = (a: Range, b: Range) => limited(a, b, interval.larger);
const atMost = (a: Range, b: Range) => limited(a, b, interval.smaller);

/** The condition may keep computed values from their ends, so only constants stay evidence. */
function select({ inputs }: Term): Range {
  const [, then = ANYTHING, otherwise = ANYTHING] = inputs.map(({ core, range }) =>
    core.operator === "constant" || core.operator === "select" ? range : withoutEvidence(range),
  );
  if (inputs[2] && isNotANumber(inputs[2])) return then;
  return either(then, otherwise);
}

function remainder(a: Range, b: Range, sign: Range): Range {
  const grain = Math.min(a.grain, b.grain);
  const most = b.least > 0 || b.greatest < 0 ? magnitudeOf(b) - grain : Infinity;
  return rangeFrom(between(sign.least < 0 ? -most : 0, sign.greatest > 0 ? most : 0), grain, undefined, b.factor);
}

const anyOf = ({ inputs }: Term): Range =>
  inputs.reduce((all, { range }) => either(all, range), inputs[0]?.range ?? ANYTHING);
const unchanged: Transfer = (_, a) => a;
const floor = unary(rising(Math.floor), whole, same);
const SIX = rangeOfNumbers([6]);

export const TRANSFERS: Transfers = {
  ...SOURCES,
  ...SUMS,
  add: additive(interval.sum),
  subtract,
  multiply,
  divide,
  multiplyOrZero: (term, a, b, c) => either(multiply(term, a, b, c), withoutEvidence(ZERO)),
  divideOrZero: (term, a, b, c) => either(divide(term, a, b, c), withoutEvidence(ZERO)),
  floorDivide: (term, a, b, c) => floor(term, divide(term, a, b, c), b, c),
  remainder: (_, a, b) => remainder(a, b, a),
  floorRemainder: (_, a, b) => remainder(a, b, b),
  power: (term, a, b) =>
    rangeFrom(interval.power(a, b), 0, a.least >= 0 ? jointly(term, a, b, interval.power) : undefined),
  squaredDifference: (term, a, b, c) => square(term, subtract(term, a, b, c), b, c),
  maximum: (_, a, b) => atLeast(a, b),
  minimum: (_, a, b) => atMost(a, b),
  clamp: (_, a, lower, upper) => atMost(atLeast(a, lower), upper),
  relu: (_, a) => atLeast(a, ZERO),
  relu6: (_, a) => atMost(atLeast(a, ZERO), SIX),
  select,
  negate: unary(interval.negated, same, same),
  abs: unary(interval.absolute, same, same),
  square,
  sqrt: unary(rising(Math.sqrt, 0), undefined, Math.sqrt),
  rsqrt: unary(
    (a) => interval.quotient(between(1, 1), rising(Math.sqrt, 0)(a)),
    undefined,
    (factor) => Math.sqrt(inverse(factor)),
  ),
  reciprocal: unary((a) => interval.quotient(between(1, 1), a), undefined, inverse),
  exp: unary(rising(Math.exp)),
  expm1: unary(rising(Math.expm1)),
  log: unary(rising(Math.log, 0)),
  log1p: unary(rising(Math.log1p, -1)),
  softplus: unary((a) => between(0, Math.max(0, a.greatest) + Math.LN2)),
  floor,
  ceil: unary(rising(Math.ceil), whole, same),
  // A tie may go either way.
  round: unary(
    (a) =>
      between(
        -Math.round(-a.least) - Number(a.least % 1 === 0.5),
        Math.round(a.greatest) + Number(a.greatest % 1 === -0.5),
      ),
    whole,
    same,
  ),
  sign: saturating(-1, 1, 1),
  wave: saturating(-1, 1),
  tanh: saturating(-1, 1),
  squash: saturating(-1, 1),
  erfc: saturating(0, 2),
  sigmoid: saturating(0, 1),
  softmax: saturating(0, 1),
  logSoftmax: () => rangeFrom(NOT_POSITIVE),
  move: unchanged,
  reorder: unchanged,
  gather: unchanged,
  slice: (_, a) => withoutEvidence(a),
  padWithZero: (_, a) => either(a, ZERO),
  oneHot: (_, __, on, off) => either(on, off),
  join: anyOf,
  either: anyOf,
  carried: unchanged,
};

const ACTIVATIONS: Readonly<Record<string, Interval>> = {
  RELU: between(0, Infinity),
  RELU6: between(0, 6),
  RELU_N1_TO_1: between(-1, 1),
};

/** The range after the activation that a TFLite op has fused into it. */
export function activated(range: Range, activation: string): Range {
  if (activation === "NONE") return range;
  const limits = ACTIVATIONS[activation];
  if (!limits) return ANYTHING;
  return atMost(atLeast(range, rangeOfNumbers([limits.least])), rangeOfNumbers([limits.greatest]));
}
