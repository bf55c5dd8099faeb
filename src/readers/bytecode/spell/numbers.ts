// Numbers of any integer or float type, from their bits.
import { floatFormat, floatFromBits } from "../../../ast/float-formats.ts";
import { floatLiteral } from "../../binary/literals.ts";
import type { Cursor } from "../cursor.ts";

export interface NumberType {
  readonly bits: number;
  /** The literal for a bit pattern. Bits above the type's own are ignored. */
  literal(pattern: bigint): string;
}

/** No real program has wider numbers, and the time to print one grows faster than its width. */
const WIDEST = 4096;

function floatType(text: string, bits: number): NumberType {
  const format = floatFormat({ text });
  const literal = (stored: bigint) => {
    const pattern = BigInt.asUintN(bits, stored);
    const value = format ? floatFromBits(pattern, format) : Number.NaN;
    // In some small formats the pattern of -0 is NaN.
    const hasDecimal = Number.isFinite(value) && (format?.hasInfinity || !Object.is(value, -0));
    return hasDecimal ? floatLiteral(value, "f64") : `0x${pattern.toString(16).toUpperCase()}`;
  };
  return { bits, literal };
}

/** By a type's text. Undefined for a type that is no number. */
export function numberType(text: string): NumberType | undefined {
  if (text === "i1") return { bits: 1, literal: (pattern) => String((pattern & 1n) === 1n) };
  if (text === "tf32") return floatType(text, 19);
  const [, kind, width] = /^([su]?i|b?f)(\d+)\w*$/.exec(text === "index" ? "i64" : text) ?? [];
  const bits = Number(width);
  if (!kind || bits > WIDEST) return undefined;
  if (kind.endsWith("f")) return floatType(text, bits);
  return {
    bits,
    literal: (pattern) => String(kind === "ui" ? BigInt.asUintN(bits, pattern) : BigInt.asIntN(bits, pattern)),
  };
}

/** The bits of a number on its own: one byte, one varint, or a list of 64-bit words. */
export function readPattern(from: Cursor, bits: number): bigint | undefined {
  if (bits <= 8) return BigInt(from.byte());
  if (bits <= 64) return from.signed();
  const words = from.list(() => BigInt.asUintN(64, from.signed()));
  return words.length > WIDEST / 64 ? undefined : words.reduceRight((high, word) => (high << 64n) | word, 0n);
}

/** The bits of one element of a constant, which is little-endian. */
export function patternAt(bytes: Buffer, start: number, length: number): bigint {
  if (length <= 4) return BigInt(bytes.readUIntLE(start, length));
  if (length === 8) return bytes.readBigUInt64LE(start);
  const bigEndian = Buffer.from(bytes.subarray(start, start + length)).reverse();
  return BigInt(`0x${bigEndian.toString("hex")}`);
}
