import { type FloatFormat, roundToFormat, stepAt } from "../../ast/float-formats.ts";
import { storageRange } from "../../ast/make-type.ts";
import { uniformTypeOf } from "../../ast/quantized.ts";
import type { Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import { hull, type Interval, magnitudeOf, spanning } from "./interval.ts";

/** What is known of all the elements of a value. */
export interface Range extends Interval {
  /** Every finite element is a multiple of this power of two: from 1 up they are whole. It is 0 where none is known. */
  readonly grain: number;
  /**
   * The numbers that the program's own constants, shapes and functions lead to. `least` and `greatest` can only rule a
   * fault out, since they allow for any input. This is the evidence for one.
   */
  readonly reached: Interval | undefined;
  /**
   * The constant factor that it carries: its size if the data that it comes from is about 1. The estimate errs upward.
   * It is NaN where a number that is only known at run time, such as a dynamic loss scale, is among the factors.
   */
  readonly factor: number;
}

export const rangeFrom = ({ least, greatest }: Interval, grain = 0, reached?: Interval, factor = 1): Range => ({
  least: Number.isNaN(least) ? -Infinity : least,
  greatest: Number.isNaN(greatest) ? Infinity : greatest,
  grain,
  reached: reached && reached.least <= reached.greatest ? reached : undefined,
  factor,
});

export const ANYTHING: Range = rangeFrom({ least: -Infinity, greatest: Infinity });

export const isWhole = (range: Range): boolean => range.grain >= 1;

/** The grain of 0, which is a multiple of everything. It is finite so that grains can be multiplied. */
const COARSEST = 2 ** 64;

function grainOf(value: number): number {
  let grain = value === 0 || !Number.isFinite(value) ? COARSEST : 2 ** Math.ceil(Math.log2(Math.abs(value)));
  while (grain > 0 && value % grain) grain /= 2;
  return grain;
}

/** The range of numbers that are all known. */
export function rangeOfNumbers(values: readonly number[]): Range {
  if (values.length === 0 || values.some(Number.isNaN)) return ANYTHING;
  const span = spanning(values);
  const grain = values.reduce(
    (finest, value) => (value % finest === 0 ? finest : Math.min(finest, grainOf(value))),
    COARSEST,
  );
  return rangeFrom(span, grain, span, magnitudeOf(span));
}

export function either(a: Range, b: Range): Range {
  if (a === b) return a;
  const reached = a.reached && b.reached ? hull(a.reached, b.reached) : (a.reached ?? b.reached);
  return rangeFrom(hull(a, b), Math.min(a.grain, b.grain), reached, Math.max(a.factor, b.factor));
}

export const withoutEvidence = (range: Range): Range =>
  range.reached ? rangeFrom(range, range.grain, undefined, range.factor) : range;

/** All that an element type can hold. Only a quantized type is evidence, since it was calibrated on the data. */
export const rangeOfType = memoize((type: Type): Range => {
  if (type.kind === "index") return rangeFrom(ANYTHING, 1);
  if (type.kind === "integer") {
    const { min: least, max: greatest } = storageRange(type.signedness !== "unsigned" && type.width > 1, type.width);
    const held = { least, greatest };
    return rangeFrom(held, 1, type.width === 1 ? held : undefined, type.width <= 16 ? greatest : 1);
  }
  const quantized = uniformTypeOf({ type });
  if (!quantized) return ANYTHING;
  const { storage, scales, zeroPoints } = quantized;
  const ends = scales.flatMap((scale, at) =>
    [storage.min, storage.max].map((end) => (end - (zeroPoints[at] ?? 0)) * scale),
  );
  const held = spanning(ends);
  return rangeFrom(held, 0, held);
});

export const within = (inner: Interval, outer: Interval): boolean =>
  inner.least >= outer.least && inner.greatest <= outer.greatest;

const mapEnds = ({ least, greatest }: Interval, map: (end: number) => number): Interval => ({
  least: map(least),
  greatest: map(greatest),
});

/** A finite end of the interval that is too large for the format. */
export const overflowingEnd = ({ least, greatest }: Interval, format: FloatFormat): number | undefined =>
  [greatest, least].find((end) => Number.isFinite(end) && !Number.isFinite(roundToFormat(end, format)));

/** The range once its numbers are rounded. What overflows is no evidence further on, so it gives one finding. */
export function roundedTo(range: Range, format: FloatFormat): Range {
  if ((range.least === -Infinity || range.least === 0) && range.greatest === Infinity && !range.reached) return range;
  const round = format.fractionBits === 23 ? Math.fround : (end: number) => roundToFormat(end, format);
  const bounds = mapEnds(range, round);
  const nearest = Math.max(0, bounds.least, -bounds.greatest);
  const grain = nearest > 0 && nearest < Infinity ? Math.max(range.grain, stepAt(nearest, format)) : range.grain;
  const { reached } = range;
  const holds = reached && (magnitudeOf(reached) <= format.largest || overflowingEnd(reached, format) === undefined);
  return rangeFrom(bounds, grain, holds ? mapEnds(reached, round) : undefined, range.factor);
}

/** The range once its numbers are cut to an integer type. If any may not fit, it could wrap to anything. */
export function truncatedTo(range: Range, type: Type): Range {
  const held = rangeOfType(type);
  if (held.greatest === 1 && held.least === 0) return held;
  const bounds = mapEnds(range, Math.trunc);
  const reached = range.reached && mapEnds(range.reached, Math.trunc);
  const evidence = reached && within(reached, held) ? reached : undefined;
  const fits = within(bounds, held) && magnitudeOf(bounds) <= Number.MAX_SAFE_INTEGER;
  if (!fits) return evidence ? rangeFrom(held, 1, evidence, range.factor) : held;
  return rangeFrom(bounds, Math.max(1, range.grain), evidence, range.factor);
}
