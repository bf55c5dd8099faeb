// What MLIR's parser demands of a `!quant` type, beyond its grammar.

import { memoize } from "../collections/memoize.ts";
import { floatFormat } from "./float-formats.ts";
import { storageRange } from "./make-type.ts";
import type { QuantizedStorage, QuantizedType, Type } from "./types.ts";

export const WIDEST_STORAGE = 32;

/** The least and the greatest positive value of the floats that have no IEEE-style format. */
const OTHER_FLOAT_RANGES = new Map<string, readonly [number, number]>([
  ["f4E2M1FN", [0.5, 6]],
  ["f6E2M3FN", [0.125, 7.5]],
  ["f6E3M2FN", [0.0625, 28]],
  ["f8E4M3B11FNUZ", [2 ** -13, 30]],
  ["f8E4M3FN", [2 ** -9, 448]],
  ["f8E4M3FNUZ", [2 ** -10, 240]],
  ["f8E5M2FNUZ", [2 ** -17, 57344]],
  ["f8E8M0FNU", [2 ** -127, 2 ** 127]],
]);

export function scaleLimits(expressed: Type): readonly [least: number, greatest: number] {
  const format = floatFormat(expressed);
  if (format) return [format.smallestSubnormal, format.largest];
  return OTHER_FLOAT_RANGES.get(expressed.text) ?? [0, Number.POSITIVE_INFINITY];
}

export function storageProblem({ signed, width, min, max }: QuantizedStorage) {
  if (width < 1 || width > WIDEST_STORAGE) return "width";
  const full = storageRange(signed, width);
  if (min < full.min || max > full.max) return "range too wide";
  return min < max ? undefined : "range empty";
}

/** The position of the first scale that the expressed type cannot hold, or -1. */
export function scaleOutOfRange({ scales, expressed }: QuantizedType): number {
  if (expressed?.kind !== "float") return -1;
  const [least, greatest] = scaleLimits(expressed);
  return scales.findIndex((scale) => scale < least || scale > greatest);
}

export const nonFloatExpressed = ({ expressed }: QuantizedType) =>
  expressed?.kind === "float" ? undefined : expressed;

export const negativeAxis = ({ axis = 0, blocks = [] }: QuantizedType) =>
  axis < 0 ? axis : blocks.find((block) => block.axis < 0)?.axis;

export const emptyBlock = ({ blocks }: QuantizedType) => blocks?.find(({ size }) => size <= 0);

export const emptyCalibration = ({ calibratedRange: range }: QuantizedType) =>
  range && range[0] >= range[1] ? range : undefined;

/** A .tflite file stores the bias of an int16 layer so, though MLIR has no such type. */
export const isWideBias = ({ signed, width }: QuantizedStorage): boolean => signed && width === 64;

/** Whether MLIR would parse the type, or it is a wide bias. */
export const isValidQuantized = memoize(
  (type: QuantizedType): boolean =>
    !(type.storage && storageProblem(type.storage) && !isWideBias(type.storage)) &&
    !(nonFloatExpressed(type) || negativeAxis(type) || emptyBlock(type) || emptyCalibration(type)) &&
    scaleOutOfRange(type) < 0,
);
