// The text in memory lacks its hex payloads and its encoding, so an edit is carried over to the file's own bytes.
import { isAscii } from "node:buffer";
import type { Edit } from "../../source/edit.ts";
import type { RandomAccess } from "../../source/generated.ts";
import type { SourceText } from "../../source/source-text.ts";
import { CHUNK_BYTES, chunksIn } from "../content.ts";
import { utf16Encoding } from "./encoding.ts";

const LAST_ASCII = 0x7f;
const LINE_FEED = 0x0a;

/** Makes a search for the position of the nth ASCII byte. Each n must be at least the one before. */
function asciiSearch(bytes: RandomAccess): (nth: number) => number {
  let chunk: Buffer = Buffer.alloc(0);
  let [chunkStart, at, passed, isAllAscii] = [0, 0, 0, true];
  return (nth) => {
    for (;;) {
      if (isAllAscii) {
        const step = Math.min(nth - passed, chunk.length - at);
        at += step;
        passed += step;
      }
      for (; at < chunk.length; at++) {
        if ((chunk[at] ?? 0) > LAST_ASCII) continue;
        if (passed === nth) return chunkStart + at;
        passed++;
      }
      chunkStart += chunk.length;
      [chunk, at] = [bytes.read(chunkStart, CHUNK_BYTES), 0];
      if (chunk.length === 0) return chunkStart;
      isAllAscii = isAscii(chunk);
    }
  };
}

/** A text, with the bytes that it was read from. */
export class WrittenText {
  private readonly utf16: string | undefined;
  private breaksWithReturn: boolean | undefined;

  constructor(
    readonly source: SourceText,
    private readonly bytes: RandomAccess,
  ) {
    this.utf16 = utf16Encoding(bytes.read(0, 4));
  }

  /** The position in the bytes of each of the ascending offsets, which must be next to an ASCII character. */
  positionsOf(offsets: readonly number[]): number[] {
    const { source, bytes } = this;
    const { text } = source;
    const asWritten = (offset: number) => offset + source.removedBetween(0, offset);
    if (this.utf16) {
      const markLength = bytes.read(0, 2).includes(0xff) ? 2 : 0;
      return offsets.map((offset) => markLength + 2 * asWritten(offset));
    }
    // ASCII bytes and ASCII characters match one to one, even in invalid UTF-8, so those are what is counted.
    const positionOf = asciiSearch(bytes);
    let others = 0;
    return offsets.map((offset, at) => {
      others += text.slice(offsets[at - 1] ?? 0, offset).replace(/\p{ASCII}+/gu, "").length;
      const before = asWritten(offset) - others;
      if (offset === text.length) return bytes.length;
      if (text.charCodeAt(offset) <= LAST_ASCII) return positionOf(before);
      return before === 0 ? 0 : positionOf(before - 1) + 1;
    });
  }

  /** The bytes from one position to another, with these edits, whose spans are positions too. */
  *spliced(edits: readonly Edit[], start = 0, end = this.bytes.length): Generator<Buffer> {
    for (const [at, { span, text }] of edits.entries()) {
      yield* chunksIn(this.bytes, edits[at - 1]?.span.end ?? start, span.start);
      yield this.encoded(text);
    }
    yield* chunksIn(this.bytes, edits.at(-1)?.span.end ?? start, end);
  }

  /** The same edits, with positions in the bytes for their offsets. */
  placed(edits: readonly Edit[]): Edit[] {
    const positions = this.positionsOf(edits.flatMap(({ span }) => [span.start, span.end]));
    return edits.map(({ text }, at) => ({
      span: { start: positions[2 * at] ?? 0, end: positions[2 * at + 1] ?? 0 },
      text,
    }));
  }

  /** Some of the bytes as a patch shows them. Only what `patch` cannot read is changed: UTF-16, and lone returns. */
  shown(pieces: Iterable<Buffer>): Buffer {
    const written = Buffer.concat([...pieces]);
    const bytes = this.utf16 ? Buffer.from(new TextDecoder(this.utf16).decode(written)) : written;
    return this.hasOnlyReturns ? Buffer.from(bytes.toString("latin1").replaceAll("\r", "\n"), "latin1") : bytes;
  }

  /** Whether the line feeds of the text stand for carriage returns. If one does, all do. */
  private get hasOnlyReturns(): boolean {
    if (this.breaksWithReturn === undefined) {
      const offset = this.source.text.indexOf("\n");
      const [position] = offset < 0 ? [] : this.positionsOf([offset]);
      this.breaksWithReturn =
        position !== undefined && !this.bytes.read(position, this.utf16 ? 2 : 1).includes(LINE_FEED);
    }
    return this.breaksWithReturn;
  }

  private encoded(text: string): Buffer {
    const bytes = Buffer.from(
      this.hasOnlyReturns ? text.replaceAll("\n", "\r") : text,
      this.utf16 ? "utf16le" : "utf8",
    );
    return this.utf16 === "utf-16be" ? bytes.swap16() : bytes;
  }
}
