import { basename, dirname } from "node:path";
import { groupBy } from "../collections/group-by.ts";
import { type LogEntry, PassLog } from "../engine/pass-log.ts";
import type { Dump } from "../engine/sections.ts";

/** The TFLite converter's `ir_dump_dir` holds `0000002a.main.CSEPass_after.mlir` and `main.before_all.mlir`. */
const CONVERTER_NAME = /^(?:([\da-f]{8})\.(?:.*\.)?([^.]+)_(before|after)|.+\.before_all)\.mlir$/;
/** `--mlir-print-ir-tree-dir` writes `builtin_module_NAME/func_func_main/1_0_cse.mlir`, with a number for each folder. */
const TREE_NAME = /^((?:\d+_)+)(.+)\.mlir$/;

interface Dumped {
  readonly path: string;
  readonly logEntry?: LogEntry;
}

interface DumpFile {
  /** The folder of the whole log, and the folders from there down to the file's own. */
  readonly folders: readonly string[];
  readonly order: readonly number[];
  readonly dump: Dump;
}

function ofConverter(path: string): DumpFile | undefined {
  const match = CONVERTER_NAME.exec(basename(path));
  if (!match) return undefined;
  const [, counter, pass, moment] = match;
  const isAfter = moment === "after";
  const order = [counter ? 2 * Number.parseInt(counter, 16) + Number(isAfter) : -1];
  return { folders: [dirname(path)], order, dump: { moment: isAfter ? "after" : "before", pass } };
}

function ofTree(path: string): DumpFile | undefined {
  const [, counters, pass] = TREE_NAME.exec(basename(path)) ?? [];
  if (!counters) return undefined;
  const order = counters.slice(0, -1).split("_").map(Number);
  const folders = [dirname(path)];
  while (folders.length < order.length) folders.unshift(dirname(folders[0] ?? ""));
  // The header inside the file says whether it is from before or after the pass.
  const dump = { moment: "after", pass } as const;
  return basename(folders[0] ?? "").startsWith("builtin_module_") ? { folders, order, dump } : undefined;
}

const dumpFileAt = (path: string) => ofConverter(path) ?? ofTree(path);

/** The passes on a function come after the dump of the module whose number they start with. */
function inOrderOfPasses({ order: a }: DumpFile, { order: b }: DumpFile): number {
  const at = a.findIndex((counter, index) => counter !== b[index]);
  return at < 0 || at >= b.length ? a.length - b.length : (a[at] ?? 0) - (b[at] ?? 0);
}

/** A dump is the last of its code unless a later one shows the same op, one around it, or one inside it. */
function lastDumps(files: readonly DumpFile[]): Set<DumpFile> {
  const [shownLater, shownInPart] = [new Set<string | undefined>(), new Set<string | undefined>()];
  const last = new Set<DumpFile>();
  for (const file of files.toReversed()) {
    const own = file.folders.at(-1);
    if (!shownInPart.has(own) && !file.folders.some((folder) => shownLater.has(folder))) last.add(file);
    shownLater.add(own);
    for (const folder of file.folders) shownInPart.add(folder);
  }
  return last;
}

/**
 * Treats the dump files of each folder, or tree of folders, as one pass log.
 * They are moved after the other inputs, in the order of their passes.
 */
export function followDumps<Input extends Dumped>(inputs: readonly Input[]): Input[] {
  const dumps = inputs.flatMap((input) => {
    const file = dumpFileAt(input.path);
    return file ? [{ input, ...file }] : [];
  });
  const followed = [...groupBy(dumps, ({ folders }) => folders[0]).values()].flatMap((unsorted) => {
    const files = unsorted.toSorted(inOrderOfPasses);
    const [log, last] = [new PassLog(), lastDumps(files)];
    return files.map((file) => ({ ...file.input, logEntry: { log, dump: file.dump, isLast: last.has(file) } }));
  });
  return [...inputs.filter(({ path }) => !dumpFileAt(path)), ...followed];
}
