import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { mergeOverrides, type RuleSetting } from "../../config/overrides.ts";
import type { Settings } from "../../config/settings.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import type { Options } from "../../passes/rule.ts";
import type { TargetName } from "../../targets/target-name.ts";

const FOLDER = new URL("../../../fixtures/rules/", import.meta.url);

export interface Flags {
  readonly preset?: Settings["preset"];
  readonly targets?: readonly TargetName[];
  readonly rules?: readonly RuleSetting[];
}

export interface RuleFixture {
  /** `GROUP/NAME.mlir`, or `GROUP/NAME.VARIANT.mlir` for one with other flags. */
  readonly name: string;
  readonly ruleId: string;
  readonly text: string;
  readonly flags: Flags;
}

/** The flags on a fixture's `// ARGS:` line. `--options` takes the options of its rule as JSON. */
export function flagsOf(text: string, ruleId: string): Flags {
  const { values } = parseArgs({
    args: /^\/\/ ARGS: (.*)/m.exec(text)?.[1]?.trim().split(/\s+/) ?? [],
    options: { preset: { type: "string" }, target: { type: "string", multiple: true }, options: { type: "string" } },
  });
  return {
    preset: values.preset as Flags["preset"],
    targets: values.target as Flags["targets"],
    rules: values.options ? [{ pattern: ruleId, options: JSON.parse(values.options) as Options }] : [],
  };
}

export const ruleFixtures: readonly RuleFixture[] = readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => name.endsWith(".mlir"))
  .sort()
  .map((name) => {
    const [ruleId, text] = [name.slice(0, name.indexOf(".")), readFileSync(new URL(name, FOLDER), "utf8")];
    return { name, ruleId, text, flags: flagsOf(text, ruleId) };
  });

/** Later flags win. The `expected-error` comments of a fixture hide nothing under these settings. */
export const settingsFor = (...flags: readonly Flags[]): Settings =>
  mergeOverrides([...flags, { expectedErrors: "ignore" }], builtinDialects);
