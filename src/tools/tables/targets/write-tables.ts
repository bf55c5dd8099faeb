// Writes src/tables/generated/targets from what probe.py measured, and from the registrations in a source tree.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TargetTable } from "../../../targets/target-table.ts";
import { scriptCommand } from "../../script.ts";
import { makeTables } from "./make-tables.ts";
import { readMeasurements } from "./measurements.ts";
import { readRegistrations } from "./read-registrations.ts";

const OUTPUT = new URL("../../../tables/generated/targets/", import.meta.url);

/** A line for each field, each set of types and each op. */
function tableText({ typeSets, ops, ...header }: TargetTable): string {
  const lines = (record: object) =>
    Object.entries(record)
      .map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`)
      .join(",\n");
  const sets = typeSets.map((types) => JSON.stringify(types)).join(",\n");
  return `{\n${lines(header)},\n"typeSets":[\n${sets}\n],\n"ops":{\n${lines(ops)}\n}\n}\n`;
}

const [folder = "", tree = "", version = ""] = scriptCommand("tables:targets")
  .argument("<folder>", "where `npm run targets:probe` left its measurements")
  .argument("<tree>", "the root of a TensorFlow source tree")
  .argument("<version>", "the version of that tree, such as 2.21")
  .parse().args;

// Reading the source takes a minute, so it is kept beside the measurements.
const kept = join(folder, `registrations-${version}.json`);
if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(readRegistrations(tree, version)));

mkdirSync(OUTPUT, { recursive: true });
const tables = makeTables(readMeasurements(folder), JSON.parse(readFileSync(kept, "utf8")));
for (const [target, table] of Object.entries(tables)) {
  writeFileSync(new URL(`${target}.json`, OUTPUT), tableText(table));
  console.log(`${target}: ${Object.keys(table.ops).length} ops`);
}
