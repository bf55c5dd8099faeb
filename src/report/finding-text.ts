import type { Diagnostic, Origin } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";
import { toFinding } from "./finding.ts";
import { withinCurrentFolder } from "./paths.ts";

export function originNote({ name, file, line }: Origin): string {
  const shown = file && withinCurrentFolder(file);
  const place = shown && (line ? `${shown}:${line}` : shown);
  if (!name) return `from ${place}`;
  return `from layer "${name}"${place ? ` (${place})` : ""}`;
}

/** The message with its origin, for formats that have one line to a finding. */
export const oneLine = ({ message, origin }: Diagnostic): string =>
  origin ? `${message}; ${originNote(origin)}` : message;

/** The lines that follow the message in formats that show no source: the notes, the origin and the help. */
export function detailLines(diagnostic: Diagnostic, source: SourceText): string[] {
  const { notes, origin, help } = toFinding(diagnostic, source);
  return [
    ...notes.map(({ message, line, column }) => `note: ${line ? `line ${line}:${column}: ` : ""}${message}`),
    ...(origin ? [`note: ${originNote(origin)}`] : []),
    ...(help ? [`help: ${help}`] : []),
  ];
}
