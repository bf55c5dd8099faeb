import { fstatSync, type Stats } from "node:fs";
import { basename, resolve } from "node:path";
import { UserError } from "../diagnostics/user-error.ts";
import { holdsMlir } from "../engine/log-lines.ts";
import { statOrUndefined } from "./file-errors.ts";
import { CONFIG_NAME, type Input } from "./plan-run.ts";
import { readSource, STDIN, shownPath, UnreadableInput } from "./read-source.ts";

/** A run looks for these by itself, in every folder that it passes. */
const FOUND_BY_NAME = [CONFIG_NAME, ".gitignore"];

const statOfInput = (path: string): Stats | undefined => (path === STDIN ? fstatSync(0) : statOrUndefined(path));

/** No report is binary or has a line that starts like MLIR, so one from an earlier run can be replaced. */
function holdsModel(path: string): boolean {
  if (/\.mlir$/i.test(path)) return true;
  try {
    return holdsMlir(readSource(path).text);
  } catch (error) {
    if (error instanceof UnreadableInput) return true;
    throw error;
  }
}

/** Throws if a report written to `output` would replace a file that the run reads, or any model. */
export function guardOutput(output: string, inputs: readonly Input[], alsoRead: readonly string[] = []): void {
  const existing = statOrUndefined(output);
  if (existing && !existing.isFile()) return;
  const isOutput = (path: string): boolean => {
    if (!existing) return resolve(path) === resolve(output);
    const other = statOfInput(path);
    return other?.ino === existing.ino && other.dev === existing.dev;
  };
  const read = new Set([...inputs.flatMap(({ location, settingsFiles }) => [location, ...settingsFiles]), ...alsoRead]);
  const lost = [...read].find(isOutput) ?? (existing && FOUND_BY_NAME.includes(basename(output)) ? output : undefined);
  if (lost) throw new UserError(`--output would overwrite the input ${shownPath(lost)}`);
  if (existing?.size && holdsModel(output)) {
    throw new UserError(`--output would overwrite ${output}, which holds a model; give the report a name of its own`);
  }
}
