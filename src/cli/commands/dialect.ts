import { UserError } from "../../diagnostics/user-error.ts";
import { counted } from "../../diagnostics/wording.ts";
import { type ImportedOps, importOps } from "../../dialects/import/import-ops.ts";
import { writeTable } from "../../dialects/import/write-table.ts";
import { readJsonFile } from "../../workspace/json-file.ts";
import { tell } from "../terminal.ts";

export function importRecords(json: unknown): ImportedOps {
  if (typeof json !== "object" || json === null || !("!instanceof" in json)) {
    throw new UserError("these are not TableGen records; make them with `llvm-tblgen --dump-json`");
  }
  const imported = importOps(json);
  if (imported.ops.size === 0) throw new UserError("the records define no op; dump the .td file that has the ops");
  return imported;
}

/** Prints the fact table of a dialect, and says on standard error what it lacks. */
export function importDialect(path: string): void {
  const { ops, untranslated, handWritten } = readJsonFile(path, importRecords);
  process.stdout.write(writeTable(ops));
  for (const part of untranslated) tell(`not translated: ${part}`);
  for (const [names, what] of [
    [handWritten.parsers, "ops whose parser is C++, read only in generic form"],
    [handWritten.verifiers, "ops whose verifier is partly C++, checked for the rest"],
    [handWritten.traits, "traits written in C++, not checked"],
  ] as const) {
    if (names.length > 0) tell(`${what} (${names.length}): ${names.join(", ")}`);
  }
  tell(`imported ${counted(ops.size, "op")}; ${counted(untranslated.length, "part")} not translated`);
}
