import type { Span } from "../source/span.ts";

/** The pass whose IR a section of a pass log shows. */
export interface Dump {
  readonly moment: "before" | "after";
  /** Undefined for the IR that the first pass starts from. */
  readonly pass: string | undefined;
}

/** A part of a file that is parsed on its own. */
export interface Section {
  readonly span: Span;
  readonly dump?: Dump;
}

const MARKER = "// -----";
const OLDER_DUMP_MARKER = "*** IR Dump ";
const DUMP_HEADER = /IR Dump (Before|After) (.+?)(?: Failed)?(?: (\([\w-]+\)))?(?: \('.*| ?\/\/-.*| \*\*\*.*|\s*$)/;
const PLAIN_MARKER = /^\/\/ -{5,9}\s*$/;
const SPLIT_FLAG = /-split[-_]input[-_]file/;
const RUN_LINE = /\/\/ ?RUN:/;
const SUBSTITUTED_COMMAND = /\/\/ ?RUN:[ \t]*(?:%(?![sStT]\b)|[A-Z_]+(?:\s|$))/;
const FILE_MARKER = "//--- ";
const SPLIT_FILE_COMMAND = /\/\/ ?RUN:.*\bsplit-file\s/;
const LONGEST_HEADER = 500;

interface MarkerLine extends Span {
  readonly text: string;
}

/** The lines that begin with the marker, after any indentation or comment sign. */
function linesStartingWith(text: string, marker: string): MarkerLine[] {
  const lines: MarkerLine[] = [];
  // Most texts have no marker, and a search for two characters shows that several times faster.
  if (!text.includes(marker.slice(0, 2))) return lines;
  for (let at = text.indexOf(marker); at >= 0; ) {
    const start = text.lastIndexOf("\n", at) + 1;
    const end = text.indexOf("\n", at) + 1 || text.length;
    if (/^\s*(\/\/ )?$/.test(text.slice(start, at))) {
      lines.push({ start, end, text: text.slice(at, Math.min(end, at + LONGEST_HEADER)) });
    }
    at = text.indexOf(marker, end);
  }
  return lines;
}

function dumpOf(header: string): Dump | undefined {
  const [, moment, name, flag] = DUMP_HEADER.exec(header) ?? [];
  if (name === undefined) return undefined;
  return { moment: moment === "Before" ? "before" : "after", pass: flag ? `${name} ${flag}` : name };
}

/** A command such as `%opt` or `ROUNDTRIP` is a substitution of lit's, which may hold the flag. */
const runsWithoutSplitting = (text: string): boolean => RUN_LINE.test(text) && !SUBSTITUTED_COMMAND.test(text);

function isMeantToSplit(text: string, markers: readonly MarkerLine[], always: boolean): boolean {
  if (SPLIT_FLAG.test(text)) return true;
  return markers.some((line) => PLAIN_MARKER.test(line.text)) && (always || !runsWithoutSplitting(text));
}

/** A test that runs `split-file` packs several files into one, and some of them may be in other languages. */
function packedFiles(text: string): Span[] {
  const markers = SPLIT_FILE_COMMAND.test(text) ? linesStartingWith(text, FILE_MARKER) : [];
  return markers.flatMap(({ end, text: line }, index) =>
    /\.(?!mlir)\w+\s*$/.test(line) ? [] : [{ start: end, end: markers[index + 1]?.start ?? text.length }],
  );
}

/**
 * Cuts a file at `// -----` lines and at the headers of a pass log. A longer ruler or a heading between dashes cuts
 * only a file that is meant to be split: elsewhere it is decoration. So is any marker in a test whose RUN lines do not
 * ask for a split, unless the user does with `always`.
 */
function cutAtMarkers(text: string, always: boolean): Section[] {
  const marked = linesStartingWith(text, MARKER);
  const lines = marked.length > 0 ? marked : linesStartingWith(text, OLDER_DUMP_MARKER);
  const meantToSplit = marked.length > 0 && isMeantToSplit(text, marked, always);
  const cuts = lines.map((line) => ({ ...line, dump: dumpOf(line.text) })).filter(({ dump }) => dump || meantToSplit);
  return [{ end: 0, dump: undefined }, ...cuts].map(({ end, dump }, index) => ({
    span: { start: end, end: cuts[index]?.start ?? text.length },
    dump,
  }));
}

/** The sections of a text, or those of each MLIR file that is packed into it. */
export function splitIntoSections(text: string, always = false): Section[] {
  const sections = cutAtMarkers(text, always);
  const files = text.includes(FILE_MARKER) ? packedFiles(text) : [];
  if (files.length === 0) return sections;
  let at = 0;
  return files.flatMap(({ start, end }) => {
    while ((sections[at]?.span.end ?? Infinity) <= start) at++;
    const parts: Section[] = [];
    for (let next = at, part = sections[at]; part && part.span.start < end; part = sections[++next]) {
      parts.push({ ...part, span: { start: Math.max(start, part.span.start), end: Math.min(end, part.span.end) } });
    }
    return parts;
  });
}
