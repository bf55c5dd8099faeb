import type { Severity } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";

/** A comment such as `expected-error @+1 {{text}}` or `expected-warning {{text}}`, as in MLIR's test files. */
export interface Expectation {
  readonly severity: Severity | "remark";
  /** The line that it points to; undefined for `@unknown`. */
  readonly line: number | undefined;
  /** What stands between the braces. */
  readonly text: string;
  /** Where the comment itself stands. */
  readonly span: Span;
}

const EXPECTATION = /expected-(error|warning|note|remark)(?:-re)?[ \t]*(?:@([+-]\d+|above|below|unknown))?[ \t]*\{\{/g;

function lineMeant(place: string | undefined, ownLine: number, taken: ReadonlySet<number>): number | undefined {
  if (place === "unknown") return undefined;
  if (place !== "above" && place !== "below") return ownLine + Number(place ?? 0);
  const step = place === "above" ? -1 : 1;
  let line = ownLine + step;
  while (taken.has(line)) line += step;
  return line;
}

/** Every expectation of a file, in the order of the text. */
export function parseExpectations(source: SourceText): Expectation[] {
  if (!source.mayHaveComments || !source.text.includes("expected-")) return [];
  const byLine = new Map<number, Omit<Expectation, "line"> & { place: string | undefined }>();
  let readTo = 0;
  for (const match of source.text.matchAll(EXPECTATION)) {
    if (match.index < readTo) continue;
    const ownLine = source.lineOf(match.index);
    const { start, end } = source.lineSpan(ownLine);
    readTo = end;
    const rest = source.text.slice(match.index + match[0].length, end).trimEnd();
    if (!rest.endsWith("}}") || !source.text.slice(start, match.index).includes("//")) continue;
    byLine.set(ownLine, {
      severity: match[1] as Expectation["severity"],
      place: match[2],
      text: rest.slice(0, -2),
      span: { start: match.index, end: match.index + match[0].length + rest.length },
    });
  }
  const taken = new Set(byLine.keys());
  return [...byLine].map(([ownLine, { place, ...rest }]) => ({ ...rest, line: lineMeant(place, ownLine, taken) }));
}
