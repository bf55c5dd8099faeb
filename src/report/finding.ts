import { groupBy } from "../collections/group-by.ts";
import type { Diagnostic, Label, Origin, Severity, TextFix } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";

/** Lines and columns start at 1, and the end column is exclusive. */
interface Range {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A diagnostic with its positions worked out, as the JSON report and the API give it. */
export interface Finding extends Range {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly notes: readonly { readonly message: string; readonly line?: number; readonly column?: number }[];
  readonly help?: string;
  readonly origin?: Origin;
  readonly fix?: Omit<TextFix, "edits"> & { readonly edits: readonly (Range & { readonly text: string })[] };
}

/** The other places that a diagnostic points to, its cause among them. */
export function relatedLabels({ related = [], cause }: Diagnostic): readonly Label[] {
  return cause && !related.some(({ span }) => span.start === cause.span.start) ? [...related, cause] : related;
}

/** Findings of one rule that are caused by the same cast or argument are shown as one. */
export const groupedByCause = (diagnostics: readonly Diagnostic[]) => [
  ...groupBy(diagnostics, (each) =>
    each.cause ? `${each.rule} ${each.severity} ${each.cause.span.start}` : each,
  ).values(),
];

export function rangeOf(span: Span, source: SourceText): Range {
  const [{ line, column }, end] = [source.position(span.start), source.position(span.end)];
  return { line, column, endLine: end.line, endColumn: end.column };
}

export function toFinding(diagnostic: Diagnostic, source: SourceText): Finding {
  const { rule, severity, message, span, notes = [], help, origin, fix } = diagnostic;
  return {
    rule,
    severity,
    message,
    ...rangeOf(span, source),
    notes: [
      ...relatedLabels(diagnostic).map((label) => ({ message: label.message, ...source.position(label.span.start) })),
      ...notes.map((note) => ({ message: note })),
    ],
    ...(help && { help }),
    ...(origin && { origin }),
    ...(fix && {
      fix: { ...fix, edits: fix.edits.map((edit) => ({ ...rangeOf(edit.span, source), text: edit.text })) },
    }),
  };
}
