const BACKSLASH = 0x5c;
/** `\n` and `\t`, by the code of the letter. */
const NAMED_ESCAPES: Readonly<Record<number, number>> = { 110: 0x0a, 116: 0x09 };
const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** The bytes that the content of a string literal stands for. It may be a whole module, so this makes one pass. */
export function unescapedBytes(content: string): Buffer {
  const bytes = Buffer.from(content);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    let byte = bytes[at] as number;
    if (byte === BACKSLASH && at + 1 < bytes.length) {
      byte = bytes[++at] as number;
      const high = HEX_VALUES[byte] as number;
      const low = HEX_VALUES[bytes[at + 1] ?? 0] as number;
      if (high >= 0 && low >= 0) at++;
      byte = high >= 0 && low >= 0 ? 16 * high + low : (NAMED_ESCAPES[byte] ?? byte);
    }
    bytes[length++] = byte;
  }
  return bytes.subarray(0, length);
}

/** The value of a string literal. Escaped bytes are read as UTF-8. */
export function unquote(literal: string): string {
  const content = literal.slice(1, -1);
  return content.includes("\\") ? unescapedBytes(content).toString() : content;
}

/** The name in `@name` or `@"name"`. */
export const symbolText = (image: string): string => (image[1] === '"' ? unquote(image.slice(1)) : image.slice(1));
