import { canonicalName } from "../../ast/value-names.ts";
import { Char, isDigit } from "./char.ts";

/** The name of a value at one place in the text, before it is defined or looked up. */
export interface ValueName {
  readonly name: string;
  /** The same for all spellings of one value. */
  readonly key: string;
  /** The number at the end of the key: 12 in both `%12` and `%outputs_12`. */
  readonly number: number;
  readonly start: number;
  readonly end: number;
}

/** The number that ends at an offset. At most nine digits are read, so that V8 can store it as a small integer. */
export function numberBefore(text: string, end: number): number {
  let number = 0;
  for (let at = end - 1, unit = 1; unit < 1e9; at--, unit *= 10) {
    const code = text.charCodeAt(at);
    if (!isDigit(code)) break;
    number += (code - Char.Zero) * unit;
  }
  return number;
}

export function valueName(name: string, start: number, end: number): ValueName {
  const key = canonicalName(name);
  return { name, key, number: numberBefore(key, key.length), start, end };
}

/** What the printer writes in an error message for an operand that is defined outside what it prints. */
export const UNNAMED_VALUE = "<<UNKNOWN SSA VALUE>>";
