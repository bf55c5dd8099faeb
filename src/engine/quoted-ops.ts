// An error of an MLIR tool shows a line of its input above a caret, and then the whole op in a note.
import type { Span } from "../source/span.ts";
import { nextLine, type Sorted, sortOutLogs } from "./log-lines.ts";
import { Nesting } from "./nesting.ts";

const NOTE = "see current operation:";
const CARET_OR_NOTE = /^[ \t]*\^[ \t\r]*$|see current operation:\s*(?=[%"a-z])/gm;

export interface SortedWithQuotes extends Sorted {
  /** The ops of the notes. Each stands alone, without the values that it uses. */
  readonly quoted: Span[];
}

const lineStart = (text: string, offset: number): number => (offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0);

function endOfOp(text: string, start: number, limit: number): number {
  const nesting = new Nesting(text, start);
  let end = nextLine(text, start, limit);
  while (end < limit && !nesting.isCompleteAt(end)) end = nextLine(text, end, limit);
  return end;
}

/** As `sortOutLogs`, but it also finds the ops that error messages quote, and passes over the lines that they point to. */
export function sortOutErrors(text: string, span: Span): SortedWithQuotes {
  const section = text.slice(span.start, span.end);
  if (!section.includes(NOTE)) return { ...sortOutLogs(text, span), quoted: [] };
  const sorted: SortedWithQuotes = { code: [], logs: [], quoted: [] };
  let done = span.start;
  const sortUpTo = (end: number) => {
    const { code, logs } = sortOutLogs(text, { start: done, end });
    for (const each of code) sorted.code.push(each);
    for (const each of logs) sorted.logs.push(each);
  };
  for (const { 0: found, index } of section.matchAll(CARET_OR_NOTE)) {
    const at = span.start + index;
    if (at < done) continue;
    const line = lineStart(text, at);
    const isNote = found.startsWith(NOTE);
    // The words may also stand in a comment of a test, or in a string.
    if (isNote && /^\s*(?:\/\/|%|")|\s\/\/ /.test(text.slice(line, at))) continue;
    const log = isNote
      ? { start: line, end: at + found.length }
      : { start: lineStart(text, line - 1), end: nextLine(text, at, span.end) };
    sortUpTo(Math.max(done, log.start));
    sorted.logs.push({ start: Math.max(done, log.start), end: log.end });
    done = isNote ? endOfOp(text, log.end, span.end) : log.end;
    if (isNote) sorted.quoted.push({ start: log.end, end: done });
  }
  sortUpTo(span.end);
  return sorted;
}
