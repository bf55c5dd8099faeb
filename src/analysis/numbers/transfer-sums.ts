// The ranges of operators that combine many elements.
import { summandCount } from "./counts.ts";
import { between, hull, type Interval, magnitudeOf, product, sum } from "./interval.ts";
import { ANYTHING, either, type Range, rangeFrom, withoutEvidence } from "./range.ts";
import type { Term } from "./term.ts";
import type { Transfer, Transfers } from "./transfer.ts";

const ZERO = between(0, 0);

/**
 * Bounds on a total of up to `count` numbers that are added in any order, in the term's type. Each addition may round,
 * unless all the partial sums are exact.
 */
export function totalOf({ format }: Term, start: Interval, each: Interval, grain: number, count = Infinity): Interval {
  const exact = sum(hull(start, ZERO), product(hull(each, ZERO), between(count, count)));
  if (!format || magnitudeOf(exact) <= grain * 2 ** (format.fractionBits + 1)) return exact;
  const growth = (1 + 2 ** -format.fractionBits) ** (count + 1);
  const { least, greatest } = product(exact, between(growth, growth));
  return between(least < -format.largest ? -Infinity : least, greatest > format.largest ? Infinity : greatest);
}

/** One-hot rows and triangular masks come from positions, and hold far fewer ones than elements. */
const isSparseMask = ({ operator, inputs }: Term): boolean =>
  operator === "oneHot" || (operator === "compare" && inputs.some(({ core }) => core.operator === "iota"));

/** A count can reach the number of things counted. Other terms seldom all lie at one end of their range. */
function reachedByCount(data: Term | undefined, count: number | undefined): Interval | undefined {
  if (!data?.range.reached || count === undefined || isSparseMask(data.core)) return undefined;
  const { reached, grain, least, greatest } = data.range;
  return least === greatest || (grain >= 1 && least === 0 && greatest === 1)
    ? product(reached, between(count, count))
    : undefined;
}

/** A StableHLO reduction may use its initial value any number of times. */
const initialOf = ({ op, inputs }: Term): Range | undefined => (op.regions.length > 0 ? inputs[1]?.range : undefined);

const total: Transfer = (term, a) => {
  const count = summandCount(term);
  const initial = initialOf(term);
  if (initial && magnitudeOf(initial) !== 0) return ANYTHING;
  const reached = reachedByCount(term.inputs[0], count);
  const running = reached && term.operator === "runningSum" ? hull(reached, ZERO) : reached;
  return rangeFrom(totalOf(term, ZERO, a, a.grain, count), a.grain, running, a.factor * (count ?? Number.NaN));
};

/** A kernel may add first and divide afterwards, so a mean can overflow where its sum does. */
const mean: Transfer = (term, a) => {
  const count = summandCount(term);
  const { least, greatest } = totalOf(term, ZERO, a, a.grain, count);
  return rangeFrom(count ? between(least / count, greatest / count) : between(least, greatest), 0, undefined, a.factor);
};

/** The initial value only counts if nothing else does: in an empty reduction, or a window that lies in the padding. */
const extreme: Transfer = (term, a) => {
  const initial = initialOf(term);
  const isPlain = !term.op.attributes.has("window_dimensions") && summandCount(term) !== 0;
  const isNeutral = !initial || (term.operator === "max" ? initial.greatest <= a.least : initial.least >= a.greatest);
  return withoutEvidence(isPlain && isNeutral ? a : either(a, initial ?? ANYTHING));
};

/** Weights are scaled to keep the size of their input, so a layer passes on a loss scale but no small factor. */
const layerFactor = (a: Range, b: Range) => Math.max(1, a.factor * b.factor);

const isOpen = ({ least, greatest, reached }: Range) => least === -Infinity && greatest === Infinity && !reached;

const dot: Transfer = (term, a, b) => {
  if (isOpen(a) || isOpen(b)) {
    const factor = layerFactor(a, b);
    return factor === 1 ? ANYTHING : rangeFrom(ANYTHING, 0, undefined, factor);
  }
  const [count, grain] = [summandCount(term), a.grain * b.grain];
  const reached = count === 1 && a.reached && b.reached ? product(a.reached, b.reached) : undefined;
  const bounds = term.inputs.length === 2 ? totalOf(term, ZERO, product(a, b), grain, count) : ANYTHING;
  return rangeFrom(bounds, grain, reached, layerFactor(a, b));
};

export const SUMS: Transfers = {
  sum: total,
  runningSum: total,
  mean,
  max: extreme,
  min: extreme,
  dot,
  convolution: (_, a, b) => rangeFrom(ANYTHING, 0, undefined, layerFactor(a, b)),
  scatterAdd: (_, updates, __, table) =>
    rangeFrom(ANYTHING, 0, undefined, table === ANYTHING ? updates.factor : Math.max(updates.factor, table.factor)),
  addAll: (term, a) => {
    const each = term.inputs.reduce((all, { range }) => either(all, range), a);
    return rangeFrom(totalOf(term, ZERO, each, each.grain, term.inputs.length), each.grain, undefined, each.factor);
  },
  argmax: (term, _, indices) => {
    const count = summandCount(term);
    if (term.op.regions.length > 0) return either(indices, withoutEvidence(term.inputs[3]?.range ?? ANYTHING));
    return count ? rangeFrom(between(0, count - 1), 1, between(0, count - 1)) : rangeFrom(between(0, Infinity), 1);
  },
  norm: () => rangeFrom(between(0, Infinity)),
  halfSquaredNorm: () => rangeFrom(between(0, Infinity)),
  crossEntropy: () => ANYTHING,
};
