// How MLIR spells what a binary file holds.

/** Also escapes the second slash of `//`, so that no name can pass for a comment that disables a rule. */
const ESCAPED = /[^ -~]+|["\\]|(?<=\/)\//g;

const escaped = (text: string): string => Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "\\$&");

export const stringLiteral = (text: string): string => `"${text.replace(ESCAPED, escaped)}"`;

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

/** A negative size is dynamic. Without sizes the tensor is unranked. */
export function tensorType(shape: readonly number[] | undefined, element: string): string {
  return `tensor<${shape ? shape.map((size) => (size < 0 ? "?x" : `${size}x`)).join("") : "*x"}${element}>`;
}
