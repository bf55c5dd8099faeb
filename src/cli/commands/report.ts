import type { Module } from "../../ast/operation.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { counted } from "../../diagnostics/wording.ts";
import { lintLoaded } from "../../engine/lint-source.ts";
import { type LoadedModule, type LoadedText, load } from "../../engine/load.ts";
import { Run } from "../../engine/run.ts";
import type { ParsedModule } from "../../parser/parse-module.ts";
import { printableJson } from "../../report/escape.ts";
import { documentOf } from "../../report/html/document.ts";
import type { PageFile } from "../../report/html/page-data.ts";
import { pageFileOf } from "../../report/html/page-file.ts";
import { type Changes, changesBetween, type Export } from "../../report/precision/changes.ts";
import { type Profile, profileOf, typedLayersOf } from "../../report/precision/profile.ts";
import { profileText } from "../../report/precision/text.ts";
import type { TargetName } from "../../targets/target-name.ts";
import { passedOverText } from "../../workspace/extensions.ts";
import { statOrUndefined } from "../../workspace/file-errors.ts";
import { guardOutput } from "../../workspace/guard-output.ts";
import { type Input, planRun } from "../../workspace/plan-run.ts";
import { readInput, STDIN } from "../../workspace/read-source.ts";
import { Output } from "../output.ts";
import { tell } from "../terminal.ts";

interface ReportFlags {
  readonly format?: "pretty" | "json" | "html";
  readonly output?: string;
  readonly against?: string;
  readonly target?: TargetName[];
  readonly ext?: string[];
}

interface Reported {
  readonly path: string;
  readonly profile: Profile;
  readonly changes?: Changes;
  readonly page?: PageFile;
}

/** All the modules of a file count together. Of a pass log, only the last section does. */
function parseProfiled({ sections, ...rest }: LoadedText) {
  const profiled = sections.some(({ dump }) => dump) ? sections.slice(-1) : sections;
  const trees = new Map(profiled.flatMap(({ modules }) => modules).map((module) => [module, module.parse()]));
  // The findings of a page come from the same trees, so that nothing is parsed twice.
  const reusing = (module: LoadedModule) => ({ ...module, parse: () => trees.get(module) ?? module.parse() });
  const loaded = { ...rest, sections: sections.map((each) => ({ ...each, modules: each.modules.map(reusing) })) };
  return { parsed: [...trees.values()], loaded };
}

function modulesIn(parsed: readonly ParsedModule[], path: string): Module[] {
  if (parsed.every(({ module }) => module.ops.length === 0)) throw new UserError(`${path} holds no MLIR ops`);
  const faults = parsed.flatMap(({ findings }) => findings).length;
  if (faults > 0) {
    const found = counted(faults, "finding");
    tell(`${path}: reading it gave ${found}, which "mlir-lint check" shows; the figures may be incomplete`);
  }
  return parsed.map(({ module }) => module);
}

async function read({ location, path, settings: { dialects, splitInputFile } }: Input, run: Run, isLinted: boolean) {
  const source = await readInput(location);
  const { parsed, loaded } = parseProfiled(load(source, { dialects, splitInputFile, asFragments: !isLinted }, run));
  run.finishInput(source);
  const modules = modulesIn(parsed, path);
  const profile = profileOf(modules, source);
  const stats = location === STDIN ? undefined : statOrUndefined(location);
  const fileBytes = stats?.isFile() ? stats.size : null;
  const asExport = (): Export => ({ path, fileBytes, profile, typedLayers: typedLayersOf(modules, source) });
  return { source, loaded, modules, profile, asExport };
}

async function reportOn(input: Input, run: Run, hasPage: boolean, old: Export | undefined): Promise<Reported> {
  const { path, settings } = input;
  const { source, loaded, modules, profile, asExport } = await read(input, run, hasPage);
  const changes = old && changesBetween(old, asExport());
  const linted = hasPage ? { path, source, ...lintLoaded(source, loaded, settings, run) } : undefined;
  // The names in a report are substrings of the text, and a copy does not keep it in memory.
  return structuredClone({ path, profile, changes, page: linted && pageFileOf(linted, modules, profile, changes) });
}

async function planEarlier(path: string, ext: ReportFlags["ext"]): Promise<Input> {
  const [only, ...others] = (await planRun([path], { override: {}, extensions: ext })).inputs;
  if (!only || others.length > 0) throw new UserError(`--against takes one file, and ${path} is not one`);
  return only;
}

const FORMATS = {
  pretty: (reports) => reports.map(({ path, profile, changes }) => profileText(path, profile, changes)).join("\n"),
  json: (reports) => {
    const files = reports.map(({ path, profile, changes }) => ({ path, ...profile, changes }));
    return `${printableJson({ version: 1, files })}\n`;
  },
  html: (reports) => documentOf(reports.flatMap(({ page }) => page ?? [])),
} satisfies Record<string, (reports: readonly Reported[]) => string>;

export async function report(paths: readonly string[], flags: ReportFlags): Promise<void> {
  const { format = "pretty", against, ext } = flags;
  const { inputs, passedOver } = await planRun(paths, { override: { targets: flags.target }, extensions: ext });
  if (passedOver.length > 0) tell(passedOverText(passedOver));
  if (inputs.length === 0) tell("mlir-lint.json ignores every input");
  const earlier = against === undefined ? undefined : await planEarlier(against, ext);
  const path = flags.output === "-" ? undefined : flags.output;
  if (path !== undefined) guardOutput(path, earlier ? [...inputs, earlier] : inputs);
  const file = path === undefined ? undefined : Output.toFile(path);

  const run = new Run();
  const old = earlier && (await read(earlier, run, false)).asExport();
  const reports: Reported[] = [];
  for (const input of inputs) {
    try {
      reports.push(await reportOn(input, run, format === "html", old));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      tell(error.message);
      process.exitCode = 2;
    }
  }
  // An earlier report is worth more than one of nothing.
  if (reports.length > 0 || inputs.length === 0) {
    await file?.write([FORMATS[format](reports)]);
    await file?.close();
  }
  process.stdout.write(FORMATS[file ? "pretty" : format](reports));
}
