import type { Override, RuleSetting } from "../config/overrides.ts";
import type { TargetName } from "../targets/target-name.ts";
import type { RunOptions } from "../workspace/plan-run.ts";

/** The flags that say how a file is linted, which `check` and `lsp` share. */
export interface SettingsFlags {
  readonly preset?: Override["preset"];
  readonly target?: TargetName[];
  readonly rule?: RuleSetting[];
  readonly config?: string | false;
  readonly dialect?: string[];
  readonly splitInputFile?: boolean;
  readonly verifyDiagnostics?: true;
}

export const SETTINGS_FLAGS: readonly string[] = [
  "preset",
  "target",
  "rule",
  "config",
  "dialect",
  "splitInputFile",
  "verifyDiagnostics",
] satisfies (keyof SettingsFlags)[];

export const runOptionsOf = (flags: SettingsFlags): RunOptions => ({
  override: {
    preset: flags.preset,
    targets: flags.target,
    rules: flags.rule,
    splitInputFile: flags.splitInputFile,
    expectedErrors: flags.verifyDiagnostics && "verify",
  },
  config: flags.config,
  dialects: flags.dialect,
});
