import type { TextFix } from "../../diagnostics/diagnostic.ts";
import { type Edit, insertion } from "../../source/edit.ts";
import { deletion, endOfBlanks, lineBreakAt, startOfBlanks } from "../../source/line-edits.ts";
import type { SourceText } from "../../source/source-text.ts";
import type { Span } from "../../source/span.ts";

/** A disable comment: where its directive starts, and the span of each rule that it names. */
export interface DisableComment {
  readonly directive: number;
  readonly names: readonly Span[];
}

/** Puts a comment above a line that disables a rule on it. */
export function disablingEdit(source: SourceText, line: number, rule: string): Edit {
  const { start } = source.lineSpan(line);
  const indent = source.text.slice(start, endOfBlanks(source.text, start));
  return insertion(start, `${indent}// mlir-lint-disable-next-line ${rule}${lineBreakAt(source, line)}`);
}

/** The comment goes with its reason. Another comment after it on the line stays. */
export function removalOfComment(source: SourceText, { directive }: DisableComment): TextFix {
  const { text } = source;
  let start = text.lastIndexOf("//", directive);
  while (text[start - 1] === "/") start--;
  const rest = text.slice(directive, source.lineSpan(source.lineOf(directive)).end);
  const next = rest.search(/\s\/\/(?:\s|$)/);
  const span = { start, end: directive + (next < 0 ? rest.length : next) };
  return { safety: "safe", message: "remove the comment", edits: [deletion(source, span)] };
}

/** One name goes with the separator after it, or if it is the last, with the one before. */
export function removalOfName(source: SourceText, { names }: DisableComment, name: Span): TextFix {
  const at = names.indexOf(name);
  const next = names[at + 1];
  const span = next
    ? { start: name.start, end: next.start }
    : { start: names[at - 1]?.end ?? startOfBlanks(source.text, name.start), end: name.end };
  const message = `remove ${source.text.slice(name.start, name.end)} from the comment`;
  return { safety: "safe", message, edits: [{ span, text: "" }] };
}
