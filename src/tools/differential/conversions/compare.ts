// Holds the findings of `--target tflite` against what the real converter and interpreter do with whole programs.
// TF_PYTHON names a Python that has TensorFlow. Exits 1 on an error for a program that converts and runs.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defaultSettings } from "../../../config/settings.ts";
import { lintSource } from "../../../engine/lint-source.ts";
import { Run } from "../../../engine/run.ts";
import { SourceText } from "../../../source/source-text.ts";
import { outputOf, scriptCommand } from "../../script.ts";

interface Conversion {
  readonly name: string;
  /** The usual dump, and that of the graph as it was imported. */
  readonly texts: readonly string[];
  readonly fails?: "convert" | "run";
  readonly error?: string;
}

const RUN = new Run();

function lint(name: string, text: string) {
  const { diagnostics, coverage } = lintSource(
    new SourceText(name, text),
    { ...defaultSettings, targets: ["tflite"] },
    RUN,
  );
  return {
    found: diagnostics.find(({ severity }) => severity === "error"),
    unchecked: Object.keys(coverage.uncheckedOps),
  };
}

/** A program that runs must get no error in either dump. One that fails is judged by the usual dump. */
function judge(conversion: Conversion) {
  const [usual, imported] = conversion.texts.map((text) => lint(conversion.name, text));
  const found = usual?.found ?? (conversion.fails ? undefined : imported?.found);
  return { ...conversion, found, unchecked: usual?.unchecked ?? [] };
}

const [folder = ""] = scriptCommand("differential:conversions")
  .argument("<folder>", "where the conversions are kept; only those that it lacks are made")
  .parse().args;
outputOf(process.env.TF_PYTHON ?? "python3", ["-B", fileURLToPath(new URL("convert.py", import.meta.url)), folder]);
const results = readdirSync(folder).map((file) => judge(JSON.parse(readFileSync(join(folder, file), "utf8"))));

for (const { name, fails, error, found, unchecked } of results) {
  if (fails && !found) console.log(`${name}: no error, but it fails to ${fails}: ${error}`);
  if (!fails && found) console.log(`${name}: it runs, but gets the error ${found.message}`);
  if (!fails && unchecked.length > 0) console.log(`${name}: it runs, with ${unchecked.join(", ")} unchecked`);
}
const [refused, working] = [results.filter(({ fails }) => fails), results.filter(({ fails }) => !fails)];
const withError = (some: typeof results) => some.filter(({ found }) => found).length;
console.log(
  `errors on ${withError(refused)} of ${refused.length} that fail, and ${withError(working)} of ${working.length} that run`,
);
process.exitCode = withError(working) > 0 ? 1 : 0;
