import { type Edit, editedText, shifted } from "./edit.ts";
import type { Generated } from "./generated.ts";
import type { Span } from "./span.ts";

/** What reports and baselines call standard input. */
export const STDIN_PATH = "<stdin>";

/** Characters of a long hex payload that were cut out at `offset` while the file was read. */
export interface Gap {
  readonly offset: number;
  readonly removed: number;
}

/** Both start at 1. Columns count UTF-16 code units of the file as written, gaps included. */
interface Position {
  readonly line: number;
  readonly column: number;
}

/** A text whose only line break is a carriage return would otherwise be one long line, ended by its first comment. */
export const withLineFeeds = (text: string): string => (text.includes("\n") ? text : text.replaceAll("\r", "\n"));

/** How many of the ascending `offsets` are at most `limit`. */
export function countUpTo(offsets: readonly number[], limit: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The text of one input. Lines are indexed only once a finding needs a position. */
export class SourceText {
  private lineStartCache: number[] | undefined;
  private readonly gapOffsets: number[] = [];
  private readonly removedTotals = [0];

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly gaps: readonly Gap[] = [],
    /** Present where the text was made from a binary or packed file. */
    readonly generated?: Generated,
  ) {
    for (const gap of gaps) {
      this.gapOffsets.push(gap.offset);
      this.removedTotals.push((this.removedTotals.at(-1) ?? 0) + gap.removed);
    }
  }

  /** The same text with spaces over the ascending spans, so that the parser passes over them and no offset moves. */
  withBlanks(spans: readonly Span[]): SourceText {
    if (spans.length === 0) return this;
    const pieces = spans.flatMap(({ start, end }, index) => [
      this.text.slice(spans[index - 1]?.end ?? 0, start),
      this.text.slice(start, end).replace(/[^\n]+/g, (line) => " ".repeat(line.length)),
    ]);
    return new SourceText(
      this.path,
      [...pieces, this.text.slice(spans.at(-1)?.end)].join(""),
      this.gaps,
      this.generated,
    );
  }

  /** The same text, for one that was unpacked: its lines are not those of its file. */
  asGenerated(): SourceText {
    return new SourceText(
      this.path,
      this.text,
      this.gaps,
      this.generated ?? { origins: new Map(), resources: new Map() },
    );
  }

  /** No edit may take in a gap. */
  edited(edits: readonly Edit[]): SourceText {
    const offsets = shifted(this.gapOffsets, edits);
    const gaps = this.gaps.map((gap, at) => ({ ...gap, offset: offsets[at] ?? gap.offset }));
    return new SourceText(this.path, editedText(this.text, edits), gaps);
  }

  private get lineStarts(): number[] {
    if (this.lineStartCache) return this.lineStartCache;
    const starts = [0];
    for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) starts.push(at + 1);
    this.lineStartCache = starts;
    return starts;
  }

  /** Most dumps have none, and this search is quicker than one for any word. */
  get mayHaveComments(): boolean {
    return this.text.includes("//");
  }

  get hasGaps(): boolean {
    return this.gapOffsets.length > 0;
  }

  get lineCount(): number {
    return this.lineStarts.length;
  }

  lineOf(offset: number): number {
    return countUpTo(this.lineStarts, offset);
  }

  position(offset: number): Position {
    const line = this.lineOf(offset);
    const start = this.lineStarts[line - 1] ?? 0;
    return { line, column: offset - start + this.removedBetween(start, offset) + 1 };
  }

  /** A line without its line break. */
  lineSpan(line: number): Span {
    const start = this.lineStarts[line - 1] ?? this.text.length;
    const end = (this.lineStarts[line] ?? this.text.length + 1) - 1;
    return { start, end: end > start && this.text[end - 1] === "\r" ? end - 1 : end };
  }

  gapsIn({ start, end }: Span): Gap[] {
    return this.gaps.slice(countUpTo(this.gapOffsets, start), countUpTo(this.gapOffsets, end));
  }

  /** The number of characters cut out after `start`, up to and including `end`. */
  removedBetween(start: number, end: number): number {
    const removedUpTo = (offset: number) => this.removedTotals[countUpTo(this.gapOffsets, offset)] ?? 0;
    return removedUpTo(end) - removedUpTo(start);
  }
}
