import type { Span } from "../source/span.ts";

/** A merge conflict that git left in the text. */
export interface Conflict {
  /** Its first marker. */
  readonly marker: Span;
  /** The markers and every version but the first. Without them the text can be checked. */
  readonly surplus: readonly Span[];
}

const MARKER = /^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?$/gm;

export function conflictsIn(text: string): Conflict[] {
  // A search that begins at line breaks is many times quicker than the pattern, since MLIR is full of brackets.
  const startsLine = (marker: string) => text.startsWith(marker) || text.includes(`\n${marker}`);
  if (!startsLine("<<<<<<<") && !startsLine(">>>>>>>")) return [];
  const conflicts: { marker: Span; surplus: Span[] }[] = [];
  let open: (typeof conflicts)[number] | undefined;
  let otherVersion: number | undefined;
  for (const { 0: line, index } of text.matchAll(MARKER)) {
    const marker = { start: index, end: index + line.length };
    if (line.startsWith("<")) {
      open = { marker, surplus: [marker] };
      otherVersion = undefined;
      conflicts.push(open);
    } else if (!line.startsWith(">")) otherVersion ??= index;
    else {
      if (open) open.surplus.push({ start: otherVersion ?? index, end: marker.end });
      else conflicts.push({ marker, surplus: [marker] });
      open = undefined;
    }
  }
  return conflicts;
}
