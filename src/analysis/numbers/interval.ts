// Interval arithmetic. An end may be infinite, and one that comes out as NaN is taken as unbounded by `rangeFrom`.

/** No element lies outside these two, as long as no NaN has arisen. */
export interface Interval {
  readonly least: number;
  readonly greatest: number;
}

export const between = (least: number, greatest: number): Interval => ({ least, greatest });

const UNBOUNDED = between(-Infinity, Infinity);

export function spanning(numbers: readonly number[]): Interval {
  let [least, greatest] = [Infinity, -Infinity];
  for (const number of numbers) {
    least = Math.min(least, number);
    greatest = Math.max(greatest, number);
  }
  return { least, greatest };
}

export const magnitudeOf = ({ least, greatest }: Interval): number => Math.max(-least, greatest);

export const hull = (a: Interval, b: Interval): Interval =>
  between(Math.min(a.least, b.least), Math.max(a.greatest, b.greatest));

export const negated = (a: Interval): Interval => between(-a.greatest, -a.least);
export const sum = (a: Interval, b: Interval): Interval => between(a.least + b.least, a.greatest + b.greatest);
export const difference = (a: Interval, b: Interval): Interval => between(a.least - b.greatest, a.greatest - b.least);
export const absolute = (a: Interval): Interval => between(Math.max(0, a.least, -a.greatest), magnitudeOf(a));

export const larger = (a: Interval, b: Interval): Interval =>
  between(Math.max(a.least, b.least), Math.max(a.greatest, b.greatest));
export const smaller = (a: Interval, b: Interval): Interval =>
  between(Math.min(a.least, b.least), Math.min(a.greatest, b.greatest));

/** For a function that is monotonic in each argument. */
function atCorners(a: Interval, b: Interval, apply: (x: number, y: number) => number): Interval {
  const first = apply(a.least, b.least);
  const second = apply(a.least, b.greatest);
  const third = apply(a.greatest, b.least);
  const fourth = apply(a.greatest, b.greatest);
  return between(Math.min(first, second, third, fourth), Math.max(first, second, third, fourth));
}

// Zero times an unbounded number is still zero.
const times = (x: number, y: number) => x * y || 0;
const over = (x: number, y: number) => x / y;

export const product = (a: Interval, b: Interval): Interval => atCorners(a, b, times);

export function squared(a: Interval): Interval {
  const { least, greatest } = absolute(a);
  return between(least * least, greatest * greatest);
}

/** A divisor that may be 0 may also be -0, so the quotient then has either sign. */
export const quotient = (a: Interval, b: Interval): Interval =>
  b.least > 0 || b.greatest < 0 ? atCorners(a, b, over) : UNBOUNDED;

/** Unlike JavaScript, C gives 1 for 1 to any power. */
const raise = (base: number, exponent: number) => (base === 1 ? 1 : base ** exponent);

export function power(base: Interval, exponent: Interval): Interval {
  const sizes = atCorners(absolute(base), exponent, raise);
  if (base.least > 0 || (base.least === 0 && exponent.least >= 0)) return sizes;
  const isEven = exponent.least === exponent.greatest && exponent.least % 2 === 0;
  return isEven ? sizes : between(-sizes.greatest, sizes.greatest);
}

/** A function that never falls, and gives NaN below `from`. */
export const rising =
  (apply: (x: number) => number, from = -Infinity) =>
  (a: Interval): Interval =>
    between(apply(Math.max(from, a.least)), apply(Math.max(from, a.greatest)));
