import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { printable } from "./escape.ts";

/** The terminal columns that a text takes. */
export type Measure = (text: string) => number;

/** One line as it is shown, and where in it each offset of the source has ended up. */
export interface Excerpt {
  readonly text: string;
  columnOf(offset: number): number;
}

const CUT = "…";
/** Text is replaced by an ellipsis only if that saves more characters than this. */
const SHORTEST_CUT = 4;
/** An underlined span longer than this has its middle cut out. */
const LONGEST_MARK = 56;
/** The most that is kept of the start of a line, which holds the results and the op's name. */
const LONGEST_HEAD = 48;
/** Longer lines are not scanned for attribute dictionaries, since doing so for every finding would be too slow. */
const LONGEST_SCANNED_LINE = 4096;

const lengthOf = (spans: readonly Span[]): number => spans.reduce((sum, { start, end }) => sum + end - start + 1, 0);

function merged(spans: readonly Span[], line: Span): Span[] {
  const result: { start: number; end: number }[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const start = span.start - line.start <= SHORTEST_CUT ? line.start : span.start;
    const end = line.end - span.end <= SHORTEST_CUT ? line.end : span.end;
    const last = result.at(-1);
    if (last && start - last.end <= SHORTEST_CUT) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/** The contents of the attribute dictionaries that have nothing underlined. They are cut first from a long line. */
function unmarkedDictionaries(text: string, line: Span, marks: readonly Span[]): Span[] {
  const found: Span[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.slice(line.start, line.end).matchAll(/"[^"]*"|[{}]/g)) {
    if (token === "{" && depth++ === 0) start = line.start + index + 1;
    if (token !== "}" || depth === 0 || --depth > 0) continue;
    const end = line.start + index;
    const isMarked = marks.some((mark) => mark.start < end && mark.end > start);
    if (end - start > SHORTEST_CUT && !isMarked) found.push({ start, end });
  }
  return found;
}

function without(spans: readonly Span[], holes: readonly Span[]): Span[] {
  return spans.flatMap((span) => {
    const inside = holes.filter(({ start, end }) => start < span.end && end > span.start);
    const starts = [span.start, ...inside.map(({ end }) => end)];
    return starts
      .map((start, index) => ({ start, end: inside[index]?.start ?? span.end }))
      .filter(({ start, end }) => start <= end);
  });
}

/**
 * The whole line if it fits. Otherwise its start and the underlined spans, with as much context as fits, and without
 * attribute dictionaries.
 */
function partsToShow(text: string, line: Span, marks: readonly Span[], width: number): Span[] {
  if (line.end - line.start <= width) return [line];
  const holes = line.end - line.start <= LONGEST_SCANNED_LINE ? unmarkedDictionaries(text, line, marks) : [];
  const head = /^[^(]*\(?/.exec(text.slice(line.start, line.start + LONGEST_HEAD))?.[0].length ?? 0;
  const essentials = [{ start: line.start, end: line.start + head }, ...marks].flatMap(({ start, end }) =>
    end - start <= LONGEST_MARK
      ? [{ start, end }]
      : [
          { start, end: start + LONGEST_MARK / 2 },
          { start: end - LONGEST_MARK / 2, end },
        ],
  );
  const withContext = (context: number) =>
    without(
      merged(
        essentials.map(({ start, end }) => ({ start: start - context, end: end + context })),
        line,
      ),
      holes,
    );

  let context = 0;
  for (let step = LONGEST_SCANNED_LINE / 2; step >= 1; step /= 2) {
    if (lengthOf(withContext(context + step)) <= width) context += step;
  }
  return withContext(context);
}

/** A cut between the halves of a surrogate pair would print as garbage. */
const wholeCharacterAt = (text: string, offset: number): number =>
  (text.charCodeAt(offset) & 0xfc00) === 0xdc00 ? offset + 1 : offset;

/** Fits a line into a width by cutting text around the underlined spans, which must lie within the line. */
export function excerptOf(
  source: SourceText,
  line: Span,
  marks: readonly Span[],
  width: number,
  measure: Measure,
): Excerpt {
  const shown = (start: number, end: number): string => {
    const from = wholeCharacterAt(source.text, start);
    const raw = source.text.slice(from, wholeCharacterAt(source.text, end));
    const showingGaps = raw.replace(/"0x[\da-f]+/gi, (digits, at: number) =>
      source.removedBetween(from + at, from + at + digits.length) > 0 ? digits + CUT : digits,
    );
    return printable(showingGaps.replaceAll("\t", "    "));
  };

  let text = "";
  const parts = partsToShow(source.text, line, marks, width).map((part) => {
    if (part.start > line.start) text += CUT;
    const before = text;
    text += shown(part.start, part.end);
    return { ...part, before };
  });
  if ((parts.at(-1)?.end ?? line.end) < line.end) text += CUT;
  return {
    text,
    columnOf(offset) {
      const part = parts.findLast(({ start }) => start <= offset);
      return part ? measure(part.before + shown(part.start, Math.min(offset, part.end))) : 0;
    },
  };
}
