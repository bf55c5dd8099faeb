import { memoize } from "../collections/memoize.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import { builtinDialects, type Dialects } from "../dialects/dialects.ts";
import type { Options } from "../passes/rule.ts";
import type { TargetName } from "../targets/target-name.ts";

export const PRESETS = ["recommended", "verifier"] as const;

/**
 * All that decides the findings of one file, after config and flags are merged.
 * The engine uses the object as a cache key.
 */
export interface Settings {
  readonly preset: (typeof PRESETS)[number];
  readonly targets: readonly TargetName[];
  /** By rule id, with groups expanded. A rule named here runs whatever the preset. */
  readonly severities: ReadonlyMap<string, Severity | "off">;
  readonly ruleOptions: ReadonlyMap<string, Options>;
  readonly dialects: Dialects;
  /** Undefined leaves it to the RUN lines of each file. */
  readonly splitInputFile: boolean | undefined;
  /**
   * Whether `expected-error` comments hide the findings that they point to, must match them exactly, or are ignored.
   */
  readonly expectedErrors: "intended" | "verify" | "ignore";
  /** Set where fixes are to be made. A report works out only those of a file's first findings. */
  readonly allFixes?: true;
}

export const defaultSettings: Settings = {
  preset: "recommended",
  targets: [],
  severities: new Map(),
  ruleOptions: new Map(),
  dialects: builtinDialects,
  splitInputFile: undefined,
  expectedErrors: "intended",
};

export const withAllFixes = memoize((settings: Settings): Settings => ({ ...settings, allFixes: true }));

/** The ending of a file's name, with or without its first dot. */
export const EXTENSION = /^\.?[\w-]+(\.[\w-]+)*$/;
