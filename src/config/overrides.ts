import type { Severity } from "../diagnostics/diagnostic.ts";
import { type Dialects, withoutExtensions } from "../dialects/dialects.ts";
import type { Options } from "../passes/rule.ts";
import type { TargetName } from "../targets/target-name.ts";
import { rulesMatching } from "./rule-patterns.ts";
import { defaultSettings, type Settings } from "./settings.ts";

export const LEVELS = ["off", "note", "warning", "error"] as const;

export interface RuleSetting {
  readonly pattern: string;
  readonly severity?: Severity | "off";
  readonly options?: Options;
}

/** Changes to the default settings, from one source: a config file, an entry of its `overrides`, or the flags. */
export interface Override {
  readonly preset?: Settings["preset"];
  readonly targets?: readonly TargetName[];
  readonly rules?: readonly RuleSetting[];
  readonly splitInputFile?: boolean;
  readonly expectedErrors?: Settings["expectedErrors"];
}

/** Applies the overrides to the defaults. Later overrides win, and so do later rule settings within one. */
export function mergeOverrides(overrides: readonly Override[], dialects: Dialects): Settings {
  const severities = new Map<string, Severity | "off">();
  const ruleOptions = new Map<string, Options>();
  for (const { pattern, severity, options } of overrides.flatMap((override) => override.rules ?? [])) {
    for (const { id } of rulesMatching(pattern)) {
      if (severity) severities.set(id, severity);
      if (options) ruleOptions.set(id, { ...ruleOptions.get(id), ...options });
    }
  }
  const last = <Key extends keyof Override>(key: Key) =>
    overrides.findLast((override) => override[key] !== undefined)?.[key];
  const preset = last("preset") ?? defaultSettings.preset;
  return {
    preset,
    targets: [...new Set(last("targets"))],
    splitInputFile: last("splitInputFile") ?? defaultSettings.splitInputFile,
    expectedErrors: last("expectedErrors") ?? defaultSettings.expectedErrors,
    severities,
    ruleOptions,
    dialects: preset === "verifier" ? withoutExtensions(dialects) : dialects,
  };
}
