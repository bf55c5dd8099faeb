import { readFileSync } from "node:fs";
import { cached } from "../collections/memoize.ts";

/**
 * Reads a built-in fact table, such as `generated/dialects/tf`. The bundle keeps the tables beside its code,
 * so the same relative path holds there. Returns undefined where no such table exists.
 */
export function readTable<Table>(name: string): Table | undefined {
  try {
    return JSON.parse(readFileSync(new URL(`./${name}.json`, import.meta.url), "utf8"));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

const loaded = cached((name) => {
  const table = readTable(name);
  if (!table) throw new Error(`the table ${name} is missing from this installation`);
  return table;
});

/** A table that every installation has. It is read when it is first asked for, and then kept. */
export const builtinTable = <Table>(name: string): Table => loaded(name) as Table;
