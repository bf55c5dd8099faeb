// Edits that keep the lines around them tidy.
import type { Edit } from "./edit.ts";
import type { SourceText } from "./source-text.ts";
import type { Span } from "./span.ts";

/** The line break that ends a line, or for the last line, the one before. */
export function lineBreakAt(source: SourceText, line: number): string {
  const { end } = source.lineSpan(Math.max(1, Math.min(line, source.lineCount - 1)));
  return source.text[end] === "\r" ? "\r\n" : "\n";
}

const isBlank = (character: string | undefined): boolean => character === " " || character === "\t";

/** The offset where the blanks that end at this one start. */
export function startOfBlanks(text: string, offset: number): number {
  let start = offset;
  while (isBlank(text[start - 1])) start--;
  return start;
}

export function endOfBlanks(text: string, offset: number): number {
  let end = offset;
  while (isBlank(text[end])) end++;
  return end;
}

/** Deletes a stretch with the blanks beside it, and its lines too where nothing else is on them. */
export function deletion(source: SourceText, span: Span): Edit {
  const [start, end] = [startOfBlanks(source.text, span.start), endOfBlanks(source.text, span.end)];
  const lastLine = source.lineOf(end);
  if (end < source.lineSpan(lastLine).end) return { span: { start: span.start, end }, text: "" };
  const startsLine = start === source.lineSpan(source.lineOf(start)).start;
  return { span: { start, end: startsLine ? source.lineSpan(lastLine + 1).start : end }, text: "" };
}
