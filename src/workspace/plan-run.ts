import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { cached } from "../collections/memoize.ts";
import { mergeOverrides, type Override } from "../config/overrides.ts";
import type { Settings } from "../config/settings.ts";
import { builtinDialects } from "../dialects/dialects.ts";
import type { LogEntry } from "../engine/pass-log.ts";
import type { ConfigFile } from "./config-file.ts";
import { followDumps } from "./dump-folders.ts";
import { DEFAULT_EXTENSIONS } from "./extensions.ts";
import { findInputs } from "./find-inputs.ts";
import { STDIN, shownPath } from "./read-source.ts";

export const CONFIG_NAME = "mlir-lint.json";

export interface RunOptions {
  /** Wins over any config file. */
  readonly override: Override;
  /** A config file, or false for none. By default, the nearest one above each input. */
  readonly config?: string | false;
  readonly dialects?: readonly string[];
  /** The endings that a folder stands for. By default, those in the config nearest above that folder. */
  readonly extensions?: readonly string[];
  /** The path that standard input is taken to have. */
  readonly stdinPath?: string;
  /** Is told of each config and fact table before it is read, even one that then turns out to be broken. */
  readonly onSettingsFile?: (path: string) => void;
}

export interface Input {
  /** The path to open, or `-` for standard input. */
  readonly location: string;
  /** The path by which reports, config files and baselines refer to the input. */
  readonly path: string;
  readonly settings: Settings;
  /** The config and the fact tables that the settings were read from. */
  readonly settingsFiles: readonly string[];
  readonly logEntry?: LogEntry;
}

/**
 * Makes a function from a path to its settings under one config.
 * It returns undefined for a path that the config ignores.
 */
async function settingsUnder(config: ConfigFile | undefined, options: RunOptions) {
  const tables = [...(config?.dialects ?? []), ...(options.dialects ?? [])];
  for (const table of tables) options.onSettingsFile?.(table);
  const dialects = tables.length > 0 ? (await import("./load-dialects.ts")).loadDialects(tables) : builtinDialects;
  const overrides = config?.overrides ?? [];
  // Paths with the same overrides share one Settings object, because the engine uses that object as a cache key.
  const settingsOf = cached((covered) => {
    const covering = overrides.filter((_, index) => covered[index] === "y").map(({ override }) => override);
    const settings = mergeOverrides([config?.base ?? {}, ...covering, options.override], dialects);
    return { settings, settingsFiles: config ? [config.path, ...tables] : tables };
  });
  return (path: string) =>
    config?.ignores(path) ? undefined : settingsOf(overrides.map(({ covers }) => (covers(path) ? "y" : "n")).join(""));
}

interface Plan {
  readonly inputs: Input[];
  /** The model files in the named folders that have none of the endings asked for. */
  readonly passedOver: string[];
}

/** Finds the inputs and the settings of each, so that a mistake in any config stops the run before it reports. */
export async function planRun(args: readonly string[], options: RunOptions): Promise<Plan> {
  const nearestConfig: (folder: string) => string = cached((folder) => {
    const path = join(folder, CONFIG_NAME);
    if (existsSync(path)) return relative(".", path);
    return dirname(folder) === folder ? "" : nearestConfig(dirname(folder));
  });
  const configAt = cached(async (path) => {
    if (!path) return undefined;
    options.onSettingsFile?.(path);
    return (await import("./config-file.ts")).readConfigFile(path);
  });
  const configPathOf = (folder: string) => (options.config ?? nearestConfig(resolve(folder))) || "";
  const resolverOf = cached(async (configPath) => settingsUnder(await configAt(configPath), options));

  const found = await findInputs(args, async (folder) => {
    const config = await configAt(configPathOf(folder));
    return { extensions: options.extensions ?? config?.extensions ?? DEFAULT_EXTENSIONS, ignores: config?.ignores };
  });
  const inputs: Input[] = [];
  for (const location of found.paths) {
    const path = (location === STDIN && options.stdinPath) || shownPath(location);
    const settled = (await resolverOf(configPathOf(dirname(path))))(path);
    if (settled) inputs.push({ location, path, ...settled });
  }
  return { inputs: followDumps(inputs), passedOver: found.passedOver };
}
