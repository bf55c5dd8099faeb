import type { Span } from "./span.ts";

/** Replaces a stretch of a source's text. Wherever edits come as a list, they ascend and do not overlap. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

export const insertion = (offset: number, text: string): Edit => ({ span: { start: offset, end: offset }, text });

export const inTextOrder = (edits: readonly Edit[]): Edit[] =>
  edits.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);

const growthOf = ({ span, text }: Edit): number => text.length - (span.end - span.start);

/** The text with the edits made, or just that part of it, which must hold them all. */
export function editedText(
  text: string,
  edits: readonly Edit[],
  within: Span = { start: 0, end: text.length },
): string {
  const pieces = edits.map(
    (edit, at) => text.slice(edits[at - 1]?.span.end ?? within.start, edit.span.start) + edit.text,
  );
  return pieces.join("") + text.slice(edits.at(-1)?.span.end ?? within.start, within.end);
}

/** Where ascending offsets are once the edits are made. One inside an edit goes to the start of the new text. */
export function shifted(offsets: readonly number[], edits: readonly Edit[]): number[] {
  let [passed, growth] = [0, 0];
  return offsets.map((offset) => {
    for (let edit = edits[passed]; edit && edit.span.end <= offset; edit = edits[++passed]) growth += growthOf(edit);
    return Math.min(offset, edits[passed]?.span.start ?? offset) + growth;
  });
}

/** Where the text of each edit is once all are made. */
function spansAfter(edits: readonly Edit[]): Span[] {
  let growth = 0;
  return edits.map((edit) => {
    const start = edit.span.start + growth;
    growth += growthOf(edit);
    return { start, end: start + edit.text.length };
  });
}

/**
 * Joins two rounds of edits into one list of edits of the original text.
 * `between` is the text after `first`, and the spans of `second` are in it.
 */
export function composed(first: readonly Edit[], between: string, second: readonly Edit[]): Edit[] {
  const written = spansAfter(first).map((span, at) => ({ span, growth: growthOf(first[at] as Edit), edit: undefined }));
  const touched = [...written, ...second.map((edit) => ({ span: edit.span, growth: 0, edit }))];
  const clusters: { start: number; end: number; growth: number; edits: Edit[] }[] = [];
  for (const { span, growth, edit } of touched.sort((a, b) => a.span.start - b.span.start)) {
    let cluster = clusters.at(-1);
    if (!cluster || cluster.end < span.start) {
      cluster = { ...span, growth: 0, edits: [] };
      clusters.push(cluster);
    }
    cluster.end = Math.max(cluster.end, span.end);
    cluster.growth += growth;
    if (edit) cluster.edits.push(edit);
  }
  let growth = 0;
  return clusters.map((cluster) => {
    const start = cluster.start - growth;
    growth += cluster.growth;
    return { span: { start, end: cluster.end - growth }, text: editedText(between, cluster.edits, cluster) };
  });
}
