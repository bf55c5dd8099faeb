/** Recognizes UTF-16 by its byte-order mark, or else by the zero bytes in its first two ASCII characters. */
export function utf16Encoding(head: Buffer): string | undefined {
  const [a, b, c, d] = head;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return undefined;
}

/** Gives the chunks of a text as UTF-8 with no byte-order mark. A PowerShell redirect writes UTF-16. */
export function* asUtf8(chunks: Iterable<Buffer>): Generator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let first = true;
  for (const chunk of chunks) {
    const encoding = first ? utf16Encoding(chunk) : undefined;
    if (encoding) decoder = new TextDecoder(encoding);
    if (decoder) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    else yield first && chunk[0] === 0xef && chunk[1] === 0xbb && chunk[2] === 0xbf ? chunk.subarray(3) : chunk;
    first = false;
  }
}
