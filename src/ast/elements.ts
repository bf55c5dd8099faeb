import type { ElementsAttribute } from "./attributes.ts";
import { floatFormat, floatFromBits } from "./float-formats.ts";
import { elementOf } from "./type-queries.ts";
import type { Type } from "./types.ts";

export interface ElementValue {
  /** A decimal float is as written, not yet rounded to its type. An integer is wrapped into its type's range. */
  readonly value: number;
  /** Written as a bit pattern, so an infinity or a NaN is deliberate. */
  readonly hex: boolean;
}

/** A longer literal is assumed to hold weights, whose values no rule reads. */
const LONGEST_DECODED = 1 << 20;
const LITERAL_ITEM = /true|false|(?:-\s*)?(?:0x[0-9a-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)/g;

function fromBits(bits: bigint, element: Type): number | undefined {
  if (element.kind === "index") return Number(BigInt.asIntN(64, bits));
  if (element.kind === "integer") {
    const unsigned = element.signedness === "unsigned" || element.width === 1;
    return Number(unsigned ? BigInt.asUintN(element.width, bits) : BigInt.asIntN(element.width, bits));
  }
  const format = floatFormat(element);
  return format && floatFromBits(bits, format);
}

function decodeItem(item: string, element: Type): number | undefined {
  if (item === "true" || item === "false") return Number(item === "true");
  const negative = item.startsWith("-");
  const digits = negative ? item.slice(1).trim() : item;
  if (element.kind === "float" && !digits.startsWith("0x")) return negative ? -Number(digits) : Number(digits);
  return digits.includes(".") ? undefined : fromBits(negative ? -BigInt(digits) : BigInt(digits), element);
}

function decodeLiteral(text: string, element: Type): ElementValue[] | undefined {
  if (text.length > LONGEST_DECODED || /["(]/.test(text)) return undefined;
  const values: ElementValue[] = [];
  for (const item of text.match(LITERAL_ITEM) ?? []) {
    const value = decodeItem(item, element);
    if (value === undefined) return undefined;
    values.push({ value, hex: item.includes("0x") });
  }
  return values;
}

function decodePayload(digits: string, element: Type): ElementValue[] | undefined {
  if (digits.length > LONGEST_DECODED || !("width" in element) || element.width % 8 !== 0) return undefined;
  const step = element.width / 4;
  const values: ElementValue[] = [];
  for (let at = 0; step > 0 && at + step <= digits.length; at += step) {
    let bigEndian = "0x";
    for (let byte = at + step - 2; byte >= at; byte -= 2) bigEndian += digits.slice(byte, byte + 2);
    const value = fromBits(BigInt(bigEndian), element);
    if (value === undefined) return undefined;
    values.push({ value, hex: true });
  }
  return values;
}

/**
 * The integers or floats of a constant, in row-major order; a splat gives just one.
 * Undefined where they are not known: elided, sparse, very long, complex or strings.
 */
export function elementValues({ content, type }: ElementsAttribute): ElementValue[] | undefined {
  if (content.form === "literal") return decodeLiteral(content.text, elementOf(type));
  if (content.form === "hex" && content.digits !== undefined) return decodePayload(content.digits, elementOf(type));
  return undefined;
}

const LONGEST_EXPANDED_SPLAT = 1 << 16;

/** Repeats the value of a splat `count` times. Undefined if the count is too large to expand. */
export const expandedSplat = ([number]: readonly number[], count: number): number[] | undefined =>
  count <= LONGEST_EXPANDED_SPLAT ? new Array(count).fill(number) : undefined;
