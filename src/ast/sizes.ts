// Arithmetic on sizes, axes and lists of them.
import { DYNAMIC } from "./types.ts";

const LONGEST_SHOWN = 16;

export const showNumbers = (numbers: readonly number[]): string =>
  `[${numbers.slice(0, LONGEST_SHOWN).join(", ")}${numbers.length > LONGEST_SHOWN ? ", …" : ""}]`;

/** Applies arithmetic to a size, unless it is dynamic. */
export const resized = (size: number, change: (size: number) => number): number =>
  size === DYNAMIC ? size : change(size);

/** Normalizes an axis: a negative one, which counts from the back, becomes its index from the front. */
export const fromFront = (axis: number, rank: number): number => (axis < 0 ? axis + rank : axis);

/** The effective size of a window of `size` elements that are `dilation` apart. */
export const dilated = (size: number, dilation: number): number => (size - 1) * dilation + 1;

/**
 * The number of positions of a sliding window along an axis, as TensorFlow and TFLite count them. It may be negative.
 */
export const windowPlaces = (size: number, extent: number, stride: number): number =>
  Math.trunc((size - extent + stride) / stride) || 0;

export function firstRepeated(numbers: readonly number[]): number | undefined {
  const seen = new Set<number>();
  return numbers.find((each) => seen.size === seen.add(each).size);
}

/** The first number that is missing from a set that should be 0, 1, 2 and so on. */
export function firstGap(numbers: ReadonlySet<number | undefined>): number | undefined {
  let next = 0;
  while (numbers.has(next)) next++;
  return next === numbers.size ? undefined : next;
}
