// Holds `dialect import` against mlir-opt, on programs generated from the imported table. See docs/dialects.md.
import { spawnSync } from "node:child_process";
import { importRecords } from "../../cli/commands/dialect.ts";
import { defaultSettings, type Settings } from "../../config/settings.ts";
import { builtinDialects, withTable } from "../../dialects/dialects.ts";
import { writeTable } from "../../dialects/import/write-table.ts";
import { parseTable } from "../../dialects/table-schema.ts";
import { lintSource } from "../../engine/lint-source.ts";
import { Run } from "../../engine/run.ts";
import { SourceText } from "../../source/source-text.ts";
import { readJsonFile } from "../../workspace/json-file.ts";
import { scriptCommand } from "../script.ts";
import { programText, type Specimen } from "./specimen.ts";
import { tableSeeds } from "./table-seeds.ts";
import { elementVariations, HLO_ELEMENTS, shapeVariations } from "./variations.ts";

const RUN = new Run();

const command = scriptCommand("try-dialect")
  .argument("<records>", "the output of llvm-tblgen --dump-json, for a dialect that mlir-opt knows")
  .option("--mlir-opt <program>", "the judge", "mlir-opt-22")
  .parse();
const { mlirOpt } = command.opts<{ mlirOpt: string }>();

const MARKER = "// -----\n";
const BATCH = 2000;

/** For each program, how mlir-opt prints it: empty where it rejects it, and undefined where it crashes. */
function printed(programs: readonly string[]): (string | undefined)[] {
  if (programs.length === 0) return [];
  const flags = ["--split-input-file", `--output-split-marker=${MARKER.trim()}`];
  if (programs.length <= BATCH) {
    const env = { ...process.env, LLVM_DISABLE_SYMBOLIZATION: "1" };
    const run = spawnSync(mlirOpt, flags, { env, input: programs.join(MARKER), encoding: "utf8", maxBuffer: 2 ** 28 });
    if (run.error && run.signal === null) command.error(`${mlirOpt}: ${run.error.message}`);
    if (run.signal === null) return run.stdout.split(MARKER).map((text) => text.trim());
  }
  const half = programs.length >> 1;
  return half === 0 ? [undefined] : [...printed(programs.slice(0, half)), ...printed(programs.slice(half))];
}

const { ops, handWritten } = readJsonFile(command.args[0] ?? "", importRecords);
const dialects = withTable(builtinDialects, parseTable(JSON.parse(writeTable(ops))));
const settings: Settings = { ...defaultSettings, preset: "verifier", dialects };

function lint(text: string) {
  const { diagnostics, coverage } = lintSource(new SourceText("program", text), settings, RUN);
  return { error: diagnostics.find(({ severity }) => severity === "error")?.message, unread: coverage.unread };
}

const guesses = [...ops].flatMap(([name, facts]) => tableSeeds(name, facts));
const guessVerdicts = printed(guesses.map(programText));
const seeds = [...new Map(guesses.filter((_, at) => guessVerdicts[at]).map((seed) => [seed.op, seed])).values()];

function compare(specimens: readonly Specimen[]): Record<string, number> {
  const programs = [...new Map(specimens.map((specimen) => [programText(specimen), specimen.op]))];
  const customForms = printed(programs.map(([text]) => text));
  const counts: Record<string, number> = {};
  const count = (outcome: string) => {
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  };
  const countValid = (text: string, form: string) => {
    const { error, unread } = lint(text);
    count(`valid, ${form} form: ${error ? "FALSE ERROR" : unread > 0 ? "unread" : "accepted"}`);
    if (!error) return;
    console.error(`${error}\n${text}`);
    process.exitCode = 1;
  };
  for (const [at, [text, op]] of programs.entries()) {
    if (customForms[at]) countValid(text, "generic");
    else if (customForms[at] === undefined) count("mlir-opt crashed");
    else if (lint(text).error) count("invalid: caught");
    else count(`invalid: missed, the op has ${handWritten.verifiers.includes(op) ? "a" : "no"} verifier in C++`);
  }
  // A custom form may leave out a type that differs, and then mlir-opt cannot read its own output.
  for (const text of printed(customForms.flatMap((each) => (each ? `${each}\n` : []))))
    if (text) countValid(text, "custom");
  return counts;
}

console.log(`${seeds.length} of ${ops.size} ops could be built`);
console.log("Element types varied:", compare(seeds.flatMap((seed) => elementVariations(seed, HLO_ELEMENTS))));
console.log("Shapes and numbers varied:", compare(seeds.flatMap(shapeVariations)));
