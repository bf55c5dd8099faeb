import type { Type } from "./types.ts";

/** A binary format with one sign bit, and subnormals at the bottom. */
export interface FloatFormat {
  readonly exponentBits: number;
  readonly fractionBits: number;
  readonly largest: number;
  readonly smallestSubnormal: number;
  /** The small formats that spend no bits on it give NaN, or their largest number, for an overflow. */
  readonly hasInfinity: boolean;
  /** The FNUZ formats have one zero, and their NaN has the bits that -0 has in others. */
  readonly hasOneZero?: true;
}

function ieeeFormat(exponentBits: number, fractionBits: number): FloatFormat {
  const bias = 2 ** (exponentBits - 1) - 1;
  const largest = (2 - 2 ** -fractionBits) * 2 ** bias;
  return {
    exponentBits,
    fractionBits,
    largest,
    smallestSubnormal: 2 ** (1 - bias) / 2 ** fractionBits,
    hasInfinity: true,
  };
}

function finiteFormat(exponentBits: number, fractionBits: number, smallestSubnormal: number, largest: number) {
  return { exponentBits, fractionBits, largest, smallestSubnormal, hasInfinity: false };
}

const FORMATS = new Map<string, FloatFormat>([
  ["f16", ieeeFormat(5, 10)],
  ["bf16", ieeeFormat(8, 7)],
  ["tf32", ieeeFormat(8, 10)],
  ["f32", ieeeFormat(8, 23)],
  ["f64", ieeeFormat(11, 52)],
  ["f8E5M2", ieeeFormat(5, 2)],
  ["f8E4M3", ieeeFormat(4, 3)],
  ["f8E3M4", ieeeFormat(3, 4)],
  ["f8E4M3FN", finiteFormat(4, 3, 2 ** -9, 448)],
  ["f8E4M3FNUZ", { ...finiteFormat(4, 3, 2 ** -10, 240), hasOneZero: true }],
  ["f8E4M3B11FNUZ", { ...finiteFormat(4, 3, 2 ** -13, 30), hasOneZero: true }],
  ["f8E5M2FNUZ", { ...finiteFormat(5, 2, 2 ** -17, 57344), hasOneZero: true }],
  ["f6E2M3FN", finiteFormat(2, 3, 0.125, 7.5)],
  ["f6E3M2FN", finiteFormat(3, 2, 0.0625, 28)],
  ["f4E2M1FN", finiteFormat(2, 1, 0.5, 6)],
]);

/** Undefined for other types, and for floats that follow other rules or are wider than a JavaScript number. */
export const floatFormat = (type: Pick<Type, "text">): FloatFormat | undefined => FORMATS.get(type.text);

/** The distance between neighbouring numbers of the format at this size. */
export function stepAt(magnitude: number, format: FloatFormat): number {
  const roughExponent = Math.floor(Math.log2(magnitude));
  // log2 may round up just below a power of two.
  const exponent = 2 ** roughExponent > magnitude ? roughExponent - 1 : roughExponent;
  return Math.max(2 ** (exponent - format.fractionBits), format.smallestSubnormal);
}

export const smallestNormal = (format: FloatFormat): number => format.smallestSubnormal * 2 ** format.fractionBits;

/** The nearest value of the format, with ties to even. An overflow gives infinity, even if the format has none. */
export function roundToFormat(value: number, format: FloatFormat): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const magnitude = Math.abs(value);
  const step = stepAt(magnitude, format);
  const steps = magnitude / step;
  const below = Math.floor(steps);
  const roundsUp = steps - below > 0.5 || (steps - below === 0.5 && below % 2 === 1);
  const rounded = (roundsUp ? below + 1 : below) * step;
  return Math.sign(value) * (rounded > format.largest ? Number.POSITIVE_INFINITY : rounded);
}

export function floatFromBits(bits: bigint, format: FloatFormat): number {
  const { exponentBits, fractionBits, smallestSubnormal, hasInfinity, largest } = format;
  const fraction = Number(BigInt.asUintN(fractionBits, bits));
  const exponent = Number(BigInt.asUintN(exponentBits, bits >> BigInt(fractionBits)));
  const sign = (bits >> BigInt(fractionBits + exponentBits)) & 1n ? -1 : 1;
  if (format.hasOneZero && sign < 0 && exponent === 0 && fraction === 0) return Number.NaN;
  if (exponent === 0) return sign * fraction * smallestSubnormal;
  const magnitude = (1 + fraction / 2 ** fractionBits) * 2 ** (exponent - 1 + Math.log2(smallestNormal(format)));
  if (exponent < 2 ** exponentBits - 1 || magnitude <= largest) return sign * magnitude;
  return hasInfinity && fraction === 0 ? sign * Number.POSITIVE_INFINITY : Number.NaN;
}
