import { dirname, isAbsolute, join } from "node:path";
import { pathMatcher } from "../config/globs.ts";
import type { Override } from "../config/overrides.ts";
import { parseConfig } from "../config/parse-config.ts";
import { portablePath } from "../report/paths.ts";
import { readJsonText } from "./json-file.ts";

/** A config file, with its paths and globs resolved against its folder. */
export interface ConfigFile {
  readonly path: string;
  readonly base: Override;
  readonly overrides: readonly { readonly covers: (path: string) => boolean; readonly override: Override }[];
  readonly extensions: readonly string[] | undefined;
  readonly ignores: (path: string) => boolean;
  readonly dialects: readonly string[];
}

export function readConfigFile(configPath: string): ConfigFile {
  const folder = dirname(configPath);
  const { base, overrides, extensions, ignore, dialects } = parseConfig(readJsonText(configPath));
  const covering = (globs: readonly string[]) => {
    const matches = pathMatcher(globs);
    return (path: string) => matches(portablePath(path, folder));
  };
  return {
    path: configPath,
    base,
    overrides: overrides.map(({ files, override }) => ({ covers: covering(files), override })),
    extensions,
    ignores: covering(ignore),
    dialects: dialects.map((path) => (isAbsolute(path) ? path : join(folder, path))),
  };
}
