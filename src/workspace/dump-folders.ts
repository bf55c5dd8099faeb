import { basename, dirname } from "node:path";
import { type LogEntry, PassLog } from "../engine/pass-log.ts";

/** The TFLite converter's `ir_dump_dir` holds `0000002a.main.CSEPass_after.mlir` and `main.before_all.mlir`. */
const DUMP_NAME = /^(?:([\da-f]{8})\.(?:.*\.)?([^.]+)_(before|after)|.+\.before_all)\.mlir$/;

interface Dumped {
  readonly path: string;
  readonly logEntry?: LogEntry;
}

function dumpNamed(path: string) {
  const match = DUMP_NAME.exec(basename(path));
  if (!match) return undefined;
  const [, counter, pass, moment] = match;
  const isAfter = moment === "after";
  const order = counter ? 2 * Number.parseInt(counter, 16) + Number(isAfter) : -1;
  return { order, dump: { moment: isAfter ? "after" : "before", pass } as const };
}

/**
 * Treats the dump files in each folder as one pass log.
 * They are moved after the other inputs, in the order of their passes.
 */
export function followDumps<Input extends Dumped>(inputs: readonly Input[]): Input[] {
  const dumps = inputs
    .flatMap((input) => {
      const named = dumpNamed(input.path);
      return named ? [{ input, folder: dirname(input.path), ...named }] : [];
    })
    .sort((a, b) => Number(a.folder > b.folder) - Number(a.folder < b.folder) || a.order - b.order);
  let log = new PassLog();
  const followed = dumps.map(({ input, folder, dump }, index) => {
    if (dumps[index - 1]?.folder !== folder) log = new PassLog();
    return { ...input, logEntry: { log, dump, isLast: dumps[index + 1]?.folder !== folder } };
  });
  return [...inputs.filter(({ path }) => !dumpNamed(path)), ...followed];
}
