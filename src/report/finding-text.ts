import type { Diagnostic, Origin } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";
import { toFinding } from "./finding.ts";
import { withinCurrentFolder } from "./paths.ts";

const LONGEST_OP_SHOWN = 400;

/** In the words of the interpreter's own errors: "Node number 3 (CONV_2D) failed to prepare". */
function nodeText({ node, operator, subgraph }: Origin): string {
  const within = subgraph ? ` in subgraph ${subgraph}` : "";
  return node === undefined ? within : `, node ${node} (${operator})${within}`;
}

export function originNote(origin: Origin): string {
  const { name, file, line } = origin;
  const shown = file && withinCurrentFolder(file);
  const place = shown && (line ? `${shown}:${line}` : shown);
  if (!name) return `from ${place}`;
  return `from layer "${name}"${place ? ` (${place})` : ""}${nodeText(origin)}`;
}

/** The notes of a finding that point to no place, and then its origin. */
export const notesOf = ({ notes = [], origin }: Diagnostic): readonly string[] =>
  origin ? [...notes, originNote(origin)] : notes;

/** `path:line:column`, or the path alone for a binary file, which has no lines. */
export function placeText(path: string, { span }: Diagnostic, source: SourceText): string {
  const { line, column } = source.position(span.start);
  return source.generated ? path : `${path}:${line}:${column}`;
}

/** No service can show the source of a binary file, so a finding in one quotes its op. */
export function quotedOp({ span }: Diagnostic, source: SourceText): string[] {
  if (!source.generated) return [];
  const { start, end } = source.lineSpan(source.lineOf(span.start));
  const op = source.text.slice(start, Math.min(end, start + LONGEST_OP_SHOWN)).trim();
  return [`${op}${end - start > LONGEST_OP_SHOWN ? "…" : ""}`];
}

/** The message with its origin, for formats that have one line to a finding. */
export const oneLine = ({ message, origin }: Diagnostic): string =>
  origin ? `${message}; ${originNote(origin)}` : message;

/** The lines that follow the message in formats that show no source: the notes, the origin and the help. */
export function detailLines(diagnostic: Diagnostic, source: SourceText): string[] {
  const { notes, origin, help } = toFinding(diagnostic, source);
  const lineWord = source.generated ? "printed line" : "line";
  return [
    ...quotedOp(diagnostic, source).map((op) => `in: ${op}`),
    ...notes.map(({ message, line, column }) => `note: ${line ? `${lineWord} ${line}:${column}: ` : ""}${message}`),
    ...(origin ? [`note: ${originNote(origin)}`] : []),
    ...(help ? [`help: ${help}`] : []),
  ];
}
