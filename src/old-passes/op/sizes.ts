// Arithmetic on sizes, axes and lists of them, which the verifiers of several dialects share.
import { DYNAMIC } from "../../ast/types.ts";

const LONGEST_SHOWN = 16;

export const showNumbers = (numbers: readonly number[]): string =>
  `[${numbers.slice(0, LONGEST_SHOWN).join(", ")}${numbers.length > LONGEST_SHOWN ? ", …" : ""}]`;

/** Applies arithmetic to a size, unless it is dynamic. */
export const resized = (size: number, change: (size: number) => number): number =>
  size === DYNAMIC ? size : change(size);

/** An axis counted from the front, where a negative one counts from the back. */
export const fromFront = (axis: number, rank: number): number => (axis < 0 ? axis + rank : axis);

/** The extent of a row of elements that stand `dilation` apart. */
export const dilated = (size: number, dilation: number): number => (size - 1) * dilation + 1;

/** The places of a window along an axis, as TensorFlow and TFLite count them. It may come out negative. */
export const windowPlaces = (size: number, extent: number, stride: number): number =>
  Math.trunc((size - extent + stride) / stride) || 0;

export function firstRepeated(numbers: readonly number[]): number | undefined {
  const seen = new Set<number>();
  return numbers.find((each) => seen.size === seen.add(each).size);
}

/** The first number that is missing, where these should count up from 0 without a gap. */
export function firstGap(numbers: ReadonlySet<number | undefined>): number | undefined {
  let next = 0;
  while (numbers.has(next)) next++;
  return next === numbers.size ? undefined : next;
}
