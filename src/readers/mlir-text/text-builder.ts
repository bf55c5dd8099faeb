import { constants } from "node:buffer";
import { UserError } from "../../diagnostics/user-error.ts";
import { type Gap, SourceText, withLineFeeds } from "../../source/source-text.ts";
import {
  endOfPayload,
  GROUP_ATTRIBUTES,
  LONGEST_KEPT_GROUPS,
  LONGEST_KEPT_PAYLOAD,
  QUOTE,
  startsWithHexDigits,
} from "./payload.ts";

const PAYLOAD_OPENER = Buffer.from('"0x');
const GROUPS_BEFORE = new RegExp(`(?:${GROUP_ATTRIBUTES.join("|")}) ?= ?dense<$`);
const LOOK_BEHIND = 32;
/** Enough to show in a report, and to hold the alignment that starts a resource blob. */
const DIGITS_KEPT = 16;
const FIRST_UTF8_LEAD = 0xc0;

/**
 * A chunk may end in the middle of a UTF-8 character or of `"0x`.
 * Gives the offset from which to wait for the next chunk.
 */
function startOfUnfinished(bytes: Buffer, from: number): number {
  for (let at = bytes.length - 1; at >= Math.max(from, bytes.length - 3); at--) {
    const byte = bytes[at] ?? 0;
    if (byte === QUOTE || byte >= FIRST_UTF8_LEAD) return at;
  }
  return bytes.length;
}

/** Turns chunks of UTF-8 into a source text, leaving out the digits of long hex payloads, which no rule reads. */
export class TextBuilder {
  private readonly pieces: string[] = [];
  private readonly gaps: Gap[] = [];
  private length = 0;
  private heldBack: Buffer | undefined;
  /** The digits dropped so far from a payload that is still going on. */
  private dropped: number | undefined;

  constructor(private readonly longestText = constants.MAX_STRING_LENGTH) {}

  /** The chunk's memory is free for reuse once this returns. */
  add(chunk: Buffer): void {
    const bytes = this.heldBack ? Buffer.concat([this.heldBack, chunk]) : chunk;
    this.heldBack = undefined;
    let from = this.dropped === undefined ? 0 : this.drop(0, endOfPayload(bytes, 0), bytes);
    for (let opener = bytes.indexOf(PAYLOAD_OPENER, from); opener >= 0; ) {
      const digits = opener + PAYLOAD_OPENER.length;
      const end = startsWithHexDigits(bytes, digits) ? endOfPayload(bytes, digits) : digits;
      if (end - digits > LONGEST_KEPT_PAYLOAD && end - digits > this.longestKept(bytes, from, opener)) {
        this.keep(bytes.subarray(from, digits + DIGITS_KEPT));
        from = this.drop(digits + DIGITS_KEPT, end, bytes);
      } else if (end === bytes.length) {
        this.keepAndHoldBack(bytes, from, opener);
        return;
      }
      opener = bytes.indexOf(PAYLOAD_OPENER, end);
    }
    this.keepAndHoldBack(bytes, from, startOfUnfinished(bytes, from));
  }

  finish(path: string): SourceText {
    this.closeGap();
    if (this.heldBack) this.keep(this.heldBack);
    return new SourceText(path, withLineFeeds(this.pieces.join("")), this.gaps);
  }

  private longestKept(bytes: Buffer, from: number, opener: number): number {
    const earlier = this.pieces.slice(-LOOK_BEHIND).map((piece) => piece.slice(-LOOK_BEHIND));
    const near = bytes.toString("latin1", Math.max(from, opener - LOOK_BEHIND), opener);
    return GROUPS_BEFORE.test(earlier.join("") + near) ? LONGEST_KEPT_GROUPS : LONGEST_KEPT_PAYLOAD;
  }

  private drop(start: number, end: number, bytes: Buffer): number {
    this.dropped = (this.dropped ?? 0) + end - start;
    if (end < bytes.length) this.closeGap();
    return end;
  }

  private closeGap(): void {
    if (this.dropped !== undefined) this.gaps.push({ offset: this.length, removed: this.dropped });
    this.dropped = undefined;
  }

  private keepAndHoldBack(bytes: Buffer, from: number, heldFrom: number): void {
    if (from < heldFrom) this.keep(bytes.subarray(from, heldFrom));
    if (heldFrom < bytes.length) this.heldBack = Buffer.from(bytes.subarray(heldFrom));
  }

  private keep(bytes: Buffer): void {
    const piece = bytes.toString("utf8");
    this.length += piece.length;
    if (this.length > this.longestText) {
      throw new UserError(
        `it has over ${Math.floor(this.longestText / 1e6)} million characters besides its hex constants, more than ` +
          "Node.js can hold; print it again with --mlir-elide-elementsattrs-if-larger=1024",
      );
    }
    this.pieces.push(piece);
  }
}
