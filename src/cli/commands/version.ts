import { tableVersions } from "../../dialects/dialects.ts";
import { hloTableVersions } from "../../targets/hlo-support.ts";
import { targetTableVersions } from "../../targets/target-table.ts";
import { VERSION } from "../version.ts";

export function printVersion(): void {
  const tables = [...tableVersions(), ...targetTableVersions(), ...hloTableVersions()].map((line) => `  ${line}\n`);
  process.stdout.write(`mlir-lint ${VERSION}\nTables:\n${tables.join("")}`);
}
