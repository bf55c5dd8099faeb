// A unified diff of a file's own bytes. The edits already say where the changes are, so nothing is searched for.
import type { WrittenText } from "../readers/mlir-text/written-text.ts";
import type { Edit } from "../source/edit.ts";

const CONTEXT = 3;
const LINE_FEED = 0x0a;

type Row = readonly [mark: " " | "-" | "+", line: Buffer];

/** Some lines, from `first` to `last`, and the items on them. */
interface Lines<Item> {
  readonly first: number;
  last: number;
  readonly items: Item[];
}

/** Joins neighbours whose lines are at most `gap` apart. */
function joined<Item>(all: readonly Lines<Item>[], gap: number): Lines<Item>[] {
  const groups: Lines<Item>[] = [];
  for (const { first, last, items } of all) {
    const group = groups.at(-1);
    if (!group || first - group.last > gap) groups.push({ first, last, items: [...items] });
    else {
      group.last = last;
      group.items.push(...items);
    }
  }
  return groups;
}

function linesOf(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    lines.push(bytes.subarray(start, end));
  }
  return lines;
}

const marked = (mark: Row[0], lines: readonly Buffer[]): Row[] => lines.map((line) => [mark, line]);

function changedRows(before: readonly Buffer[], after: readonly Buffer[]): Row[] {
  const shorter = Math.min(before.length, after.length);
  const isKept = (at: number) => before.at(at)?.equals(after.at(at) as Buffer);
  let [head, tail] = [0, 0];
  while (head < shorter && isKept(head)) head++;
  while (head + tail < shorter && isKept(-1 - tail)) tail++;
  return [
    ...marked(" ", before.slice(0, head)),
    ...marked("-", before.slice(head, before.length - tail)),
    ...marked("+", after.slice(head, after.length - tail)),
    ...marked(" ", before.slice(before.length - tail)),
  ];
}

/** A name with a quote, a backslash or a control character goes in quotes, and one with a space ends in a tab. */
function fileName(path: string): string {
  const quoted = JSON.stringify(path).replace(
    /\\u00(..)/g,
    (_, code) => `\\${Number.parseInt(code, 16).toString(8).padStart(3, "0")}`,
  );
  return quoted.length > path.length + 2 ? quoted : `${path}${path.includes(" ") ? "\t" : ""}`;
}

/** `path` has forward slashes. The patch applies with `git apply` or `patch -p1`. */
export function* patchOf(path: string, written: WrittenText, edits: readonly Edit[]): Generator<Buffer> {
  const { source } = written;
  const placed = written.placed(edits);
  const blocks = joined(
    edits.map(({ span }, at) => ({
      first: source.lineOf(span.start),
      last: source.lineOf(span.end),
      items: [placed[at] as Edit],
    })),
    0,
  );
  const hunks = joined(
    blocks.map((block) => ({ ...block, items: [block] })),
    2 * CONTEXT + 1,
  );
  const bounds = hunks.flatMap(({ first, last, items }) => [
    Math.max(1, first - CONTEXT),
    ...items.flatMap((block) => [block.first, block.last + 1]),
    last + 1 + CONTEXT,
  ]);
  const positions = written.positionsOf(bounds.map((line) => source.lineSpan(line).start));
  // The first line starts with the byte-order mark, if there is one.
  const positionOf = new Map(bounds.map((line, at) => [line, line === 1 ? 0 : positions[at]]));
  const linesBetween = (from: number, to: number, made: readonly Edit[] = []) =>
    linesOf(written.shown(written.spliced(made, positionOf.get(from), positionOf.get(to))));

  yield Buffer.from(`--- ${fileName(`a/${path}`)}\n+++ ${fileName(`b/${path}`)}\n`);
  let growth = 0;
  for (const { first, last, items } of hunks) {
    const top = Math.max(1, first - CONTEXT);
    const all = items
      .flatMap((block, at) => [
        ...marked(" ", linesBetween((items[at - 1]?.last ?? top - 1) + 1, block.first)),
        ...changedRows(
          linesBetween(block.first, block.last + 1),
          linesBetween(block.first, block.last + 1, block.items),
        ),
      ])
      .concat(marked(" ", linesBetween(last + 1, last + 1 + CONTEXT)));
    const isChange = ([mark]: Row) => mark !== " ";
    const skipped = Math.max(0, all.findIndex(isChange) - CONTEXT);
    const rows = all.slice(skipped, all.findLastIndex(isChange) + 1 + CONTEXT);
    const oldLines = rows.filter(([mark]) => mark !== "+").length;
    const newLines = rows.filter(([mark]) => mark !== "-").length;
    const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
    yield Buffer.from(`@@ -${range(top + skipped, oldLines)} +${range(top + skipped + growth, newLines)} @@\n`);
    growth += newLines - oldLines;
    for (const [mark, line] of rows) {
      const ending = line.at(-1) === LINE_FEED ? "" : "\n\\ No newline at end of file\n";
      yield Buffer.concat([Buffer.from(mark), line, Buffer.from(ending)]);
    }
  }
}
