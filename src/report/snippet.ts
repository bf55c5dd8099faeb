import { groupBy } from "../collections/group-by.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { printable } from "./escape.ts";
import { relatedLabels } from "./finding.ts";
import { excerptOf, type Measure } from "./line-excerpt.ts";

type Paint = (text: string) => string;

/** A stretch of the source to underline. */
export interface Mark {
  readonly span: Span;
  readonly message: string;
  readonly underline: "^" | "-";
  readonly paint: Paint;
}

/** The culprit, and the places that explain it. */
export const marksOf = (diagnostic: Diagnostic, culprit: Paint, related: Paint): Mark[] => [
  { span: diagnostic.span, message: diagnostic.label ?? "", underline: "^", paint: culprit },
  ...relatedLabels(diagnostic).map((each): Mark => ({ ...each, underline: "-", paint: related })),
];

interface SnippetStyle {
  readonly width: number;
  readonly measure: Measure;
  readonly frame: Paint;
}

interface PlacedMark extends Mark {
  readonly from: number;
  readonly to: number;
}

/**
 * Places texts on one row, each at its column. They must be in left-to-right order. If two overlap, the start of the
 * second is cut.
 */
function row(cells: readonly { column: number; text: string; paint: Paint }[]): string {
  let used = 0;
  let result = "";
  for (const { column, text, paint } of cells) {
    const visible = text.slice(Math.max(0, used - column));
    if (visible === "") continue;
    result += " ".repeat(Math.max(0, column - used)) + paint(visible);
    used = Math.max(used, column) + visible.length;
  }
  return result;
}

/** The underlines, with the last one's message beside it and the others' hanging below. */
function annotationRows(marks: readonly PlacedMark[]): string[] {
  const caret = marks.find(({ underline }) => underline === "^");
  const underlines = marks.flatMap((mark) => {
    // The caret is never hidden by another underline.
    const to = caret && mark.from < caret.from ? Math.min(mark.to, caret.from) : mark.to;
    return [{ column: mark.from, text: mark.underline.repeat(to - mark.from), paint: mark.paint }];
  });
  const last = marks.at(-1);
  const beside = last?.message ? ` ${last.paint(printable(last.message))}` : "";
  const hanging = marks.slice(0, -1).filter(({ message }) => message !== "");
  const stems = (count: number, limit = Infinity) =>
    hanging
      .slice(0, count)
      .filter(({ from }) => from < limit)
      .map(({ from, paint }) => ({ column: from, text: "|", paint }));
  const messages = hanging.map(({ from, message, paint }, index) =>
    row([...stems(index, from), { column: from, text: printable(message), paint }]),
  );
  return [row(underlines) + beside, ...(hanging.length > 0 ? [row(stems(hanging.length))] : []), ...messages.reverse()];
}

/** The source lines that the marks start on, underlined, and the width of the line numbers beside them. */
export function renderSnippet(
  source: SourceText,
  marks: readonly Mark[],
  style: SnippetStyle,
): { rows: string[]; gutter: number } {
  const lines = [...groupBy(marks, ({ span }) => source.lineOf(span.start))].sort(([a], [b]) => a - b);
  const gutter = String(lines.at(-1)?.[0]).length;
  const margin = style.frame(`${" ".repeat(gutter)} |`);

  const rows = [margin];
  let previous: number | undefined;
  for (const [line, onLine] of lines) {
    if (previous !== undefined && line > previous + 1) rows.push(style.frame("..."));
    previous = line;
    const lineSpan = source.lineSpan(line);
    const clipped = onLine.map((mark) => ({
      ...mark,
      span: { start: Math.min(mark.span.start, lineSpan.end), end: Math.min(mark.span.end, lineSpan.end) },
    }));
    const excerpt = excerptOf(
      source,
      lineSpan,
      clipped.map(({ span }) => span),
      style.width - gutter - 3,
      style.measure,
    );
    const placed = clipped.map((mark) => {
      const from = excerpt.columnOf(mark.span.start);
      return { ...mark, from, to: Math.max(from + 1, excerpt.columnOf(mark.span.end)) };
    });
    rows.push(`${style.frame(`${String(line).padStart(gutter)} |`)} ${excerpt.text}`.trimEnd());
    for (const each of annotationRows(placed.sort((a, b) => a.from - b.from))) rows.push(`${margin} ${each}`);
  }
  return { rows, gutter };
}
