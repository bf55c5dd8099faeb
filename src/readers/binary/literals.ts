// How MLIR spells what a binary file holds.

const PLAIN = /^[ !#-.0-[\]-~]*$/;
const [QUOTE, SLASH, BACKSLASH] = Buffer.from('"/\\');
const HEX_DIGITS = Buffer.from("0123456789ABCDEF");

/** Also escapes the second slash of `//`, so that no name can pass for a comment that disables a rule. */
export function stringLiteral(text: string | Buffer): string {
  if (typeof text === "string" && PLAIN.test(text)) return `"${text}"`;
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  const spelt = Buffer.allocUnsafe(3 * bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    const isSpecial = byte === QUOTE || byte === BACKSLASH || (byte === SLASH && bytes[at - 1] === SLASH);
    if (byte >= 0x20 && byte < 0x7f && !isSpecial) spelt[length++] = byte;
    else {
      spelt[length++] = BACKSLASH as number;
      spelt[length++] = HEX_DIGITS[byte >> 4] as number;
      spelt[length++] = HEX_DIGITS[byte & 15] as number;
    }
  }
  return `"${spelt.toString("latin1", 0, length)}"`;
}

/** The name of an attribute, or of a symbol after its `@`. */
export const identifier = (name: string): string => (/^[A-Za-z_][\w.$]*$/.test(name) ? name : stringLiteral(name));

/** The exact value. MLIR writes an infinity or a NaN as the bits of its type. */
export function floatLiteral(value: number, type: "f32" | "f64"): string {
  if (!Number.isFinite(value)) {
    const bits = Buffer.alloc(type === "f32" ? 4 : 8);
    if (type === "f32") bits.writeFloatBE(value);
    else bits.writeDoubleBE(value);
    return `0x${bits.toString("hex").toUpperCase()}`;
  }
  const text = Object.is(value, -0) ? "-0" : String(value);
  return text.includes(".") ? text : text.replace(/e|$/, ".0$&");
}

export const hexLiteral = (bytes: Buffer): string => `"0x${bytes.toString("hex").toUpperCase()}"`;

export const denseArray = (element: string, items: readonly unknown[]): string =>
  `array<${element}${items.length > 0 ? ": " : ""}${items.join(", ")}>`;

/** A constant whose values are not given. */
export const ELIDED = "dense_resource<__elided__>";

/** A constant of a higher rank is not written out, since each dimension is a level of brackets. */
export const MOST_NESTED = 8;

/** Items in row-major order, with a pair of brackets around each row. */
export function nested(flat: readonly string[], shape: readonly number[], [open, close] = "[]"): string {
  let items = flat;
  for (const size of shape.toReversed()) {
    const inner = items;
    items = Array.from(
      { length: inner.length / size },
      (_, row) => open + inner.slice(row * size, (row + 1) * size).join(", ") + close,
    );
  }
  return items.join();
}

/** What stands in `dense<…>`: one item if all are equal, and else all of them. */
export const nestedItems = (items: readonly string[], shape: readonly number[]): string =>
  items.every((item) => item === items[0]) ? (items[0] ?? "") : nested(items, shape);

/** What comes before the element type in a shaped type. A negative size is dynamic, and no shape means unranked. */
export const sizesPrefix = (shape: readonly (number | bigint)[] | undefined): string =>
  shape ? shape.map((size) => (size < 0 ? "?x" : `${size}x`)).join("") : "*x";

export const tensorType = (shape: readonly (number | bigint)[] | undefined, element: string): string =>
  `tensor<${sizesPrefix(shape)}${element}>`;
