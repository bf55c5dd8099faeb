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
  readonly text: string;
  readonly fails?: "convert" | "run";
  readonly error?: string;
}

const RUN = new Run();

function judge(conversion: Conversion) {
  const source = new SourceText(conversion.name, conversion.text);
  const { diagnostics, coverage } = lintSource(source, { ...defaultSettings, targets: ["tflite"] }, RUN);
  const found = diagnostics.find(({ severity }) => severity === "error");
  return { ...conversion, found, unchecked: Object.keys(coverage.uncheckedOps ?? {}) };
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
