export const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LINE_FEED = 0x0a;

/** In digits. A longer payload is weights. */
export const LONGEST_KEPT_PAYLOAD = 4096;
/** The members of a collective are no weights. This many digits hold 65,536 ids. */
export const LONGEST_KEPT_GROUPS = 1 << 20;
export const GROUP_ATTRIBUTES = ["replica_groups", "source_target_pairs"];

/** This many digits tell a hex payload from other text. Testing every digit would double the time of a lint. */
const DIGITS_TESTED = 256;

export const startsWithHexDigits = (bytes: Buffer, start: number): boolean =>
  !/[^0-9a-fA-F]/.test(bytes.toString("latin1", start, start + DIGITS_TESTED));

/**
 * Where a payload ends: at its quote, or else with its line or its chunk.
 * An escape before that is left for the parser.
 */
export function endOfPayload(bytes: Buffer, start: number): number {
  const quote = bytes.indexOf(QUOTE, start);
  const limit = quote < 0 ? bytes.length : quote;
  const lineBreak = bytes.subarray(start, limit).indexOf(LINE_FEED);
  let end = lineBreak < 0 ? limit : start + lineBreak;
  while (end > start && bytes[end - 1] === BACKSLASH) end--;
  return end;
}
