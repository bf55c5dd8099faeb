import { tableVersions } from "../../dialects/dialects.ts";
import { targetTableVersions } from "../../targets/target-table.ts";
import { VERSION } from "../version.ts";

export function printVersion(): void {
  const tables = [...tableVersions(), ...targetTableVersions()].map((line) => `  ${line}\n`);
  process.stdout.write(`mlir-lint ${VERSION}\nTables:\n${tables.join("")}`);
}
