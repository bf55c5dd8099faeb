import { UserError } from "../../diagnostics/user-error.ts";
import { counted } from "../../diagnostics/wording.ts";
import { load } from "../../engine/load.ts";
import { Run } from "../../engine/run.ts";
import { printableJson } from "../../report/escape.ts";
import { type Profile, profileOf } from "../../report/precision/profile.ts";
import { profileText } from "../../report/precision/text.ts";
import { passedOverText } from "../../workspace/extensions.ts";
import { type Input, planRun } from "../../workspace/plan-run.ts";
import { readInput } from "../../workspace/read-source.ts";
import { tell } from "../terminal.ts";

/** Profiles all the modules of a file together. Of a pass log, only the last section counts. */
async function profileInput({ location, path, settings }: Input, run: Run): Promise<Profile> {
  const source = await readInput(location);
  const { sections } = load(source, { dialects: settings.dialects, splitInputFile: undefined, asFragments: true }, run);
  const profiled = sections.some(({ dump }) => dump) ? sections.slice(-1) : sections;
  const parsed = profiled.flatMap(({ modules }) => modules).map((module) => module.parse());
  run.finishInput(source);
  const modules = parsed.map(({ module }) => module);
  if (modules.every(({ ops }) => ops.length === 0)) throw new UserError(`${path} holds no MLIR ops`);
  const faults = parsed.flatMap(({ findings }) => findings).length;
  if (faults > 0)
    tell(
      `${path}: reading it gave ${counted(faults, "finding")}, which "mlir-lint check" shows; the figures may be incomplete`,
    );
  // The names in a profile are substrings of the text, and a copy does not keep it in memory.
  return structuredClone(profileOf(modules, source));
}

export async function report(
  paths: readonly string[],
  { format, ext }: { format?: string; ext?: string[] },
): Promise<void> {
  const files: ({ path: string } & Profile)[] = [];
  const { inputs, passedOver } = await planRun(paths, { override: {}, extensions: ext });
  if (passedOver.length > 0) tell(passedOverText(passedOver));
  if (inputs.length === 0) tell("mlir-lint.json ignores every input");
  const run = new Run();
  for (const input of inputs) {
    try {
      files.push({ path: input.path, ...(await profileInput(input, run)) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      tell(error.message);
      process.exitCode = 2;
    }
  }
  if (format === "json") process.stdout.write(`${printableJson({ version: 1, files })}\n`);
  else process.stdout.write(files.map((file) => profileText(file.path, file)).join("\n"));
}
