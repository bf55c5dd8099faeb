// What MLIR's parser demands of a `!quant` type, beyond its grammar.

import { memoize } from "../collections/memoize.ts";
import { floatFormat } from "./float-formats.ts";
import { storageRange } from "./make-type.ts";
import type { QuantizedStorage, QuantizedType, Type } from "./types.ts";

export const WIDEST_STORAGE = 32;

export function scaleLimits(expressed: Type): readonly [least: number, greatest: number] {
  const format = floatFormat(expressed);
  if (format) return [format.smallestSubnormal, format.largest];
  return expressed.text === "f8E8M0FNU" ? [2 ** -127, 2 ** 127] : [0, Number.POSITIVE_INFINITY];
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

/** A .tflite file stores the bias of an int16 layer in 64 bits, which MLIR does not allow for a quantized type. */
export const isWideBias = ({ signed, width }: QuantizedStorage): boolean => signed && width === 64;

/** Whether MLIR would parse the type, or it is a wide bias. */
export const isValidQuantized = memoize(
  (type: QuantizedType): boolean =>
    !(type.storage && storageProblem(type.storage) && !isWideBias(type.storage)) &&
    !(nonFloatExpressed(type) || negativeAxis(type) || emptyBlock(type) || emptyCalibration(type)) &&
    scaleOutOfRange(type) < 0,
);
