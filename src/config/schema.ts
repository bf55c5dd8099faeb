import * as v from "valibot";
import { allRules } from "../passes/all-rules.ts";
import type { Rule } from "../passes/rule.ts";
import { TARGET_NAMES } from "../targets/target-name.ts";
import { LEVELS } from "./overrides.ts";
import { groupOf, rulesMatching } from "./rule-patterns.ts";
import { EXTENSION, PRESETS } from "./settings.ts";

const described = <Schema extends v.GenericSchema>(schema: Schema, text: string) =>
  v.optional(v.pipe(schema, v.description(text)));

const names = v.array(v.pipe(v.string(), v.nonEmpty("expected a name, but the string is empty")));

const level = v.picklist(LEVELS);

const MLIR_TYPE = /^([su]?i\d+|bf16|tf32|f(16|32|64|80|128)|f[468]E\w+|index|none|\w+<.*>|![\w.]+|.*[*<].*)$/;
const typeNames = v.array(
  v.pipe(
    v.string(),
    v.regex(MLIR_TYPE, ({ input }) => `"${input}" is not how MLIR spells a type, such as f64, i64 or !tf_type.string`),
  ),
);

function settingWith(options: NonNullable<Rule["options"]>) {
  const entries = Object.entries(options).map(([name, option]) => {
    const value = typeof option.default === "number" ? v.number() : names;
    return [name, described(value, option.description)] as const;
  });
  const optionsSchema = v.optional(v.strictObject(Object.fromEntries(entries)));
  return v.union([level, v.strictObject({ severity: v.optional(level), options: optionsSchema })]);
}

const plainSetting = settingWith({});

/** The keys that an editor can offer: every group and every rule. */
function rulesSchema() {
  const groups = ["*", ...new Set(allRules.map(({ id }) => `${groupOf(id)}/*`))];
  const entries: Record<string, v.OptionalSchema<typeof level | typeof plainSetting, undefined>> = {};
  for (const group of groups) entries[group] = v.optional(level);
  for (const rule of allRules) entries[rule.id] = v.optional(rule.options ? settingWith(rule.options) : plainSetting);
  return v.strictObject(entries);
}

const rules = rulesSchema();

/** Patterns are too many to list, so each one that the input has becomes a key if it matches a rule. */
const rulesAndPatterns = v.lazy((input) => {
  const patterns = Object.keys(input ?? {}).filter((key) => key.includes("*") && rulesMatching(key).length > 0);
  if (patterns.length === 0) return rules;
  return v.strictObject({ ...rules.entries, ...Object.fromEntries(patterns.map((key) => [key, v.optional(level)])) });
});

/** The schemas that are used in several places. The generated JSON schema defines each of them once. */
export const sharedSchemas = { level, plainSetting, rules };

const overrideEntries = {
  preset: described(v.picklist(PRESETS), "Which rules run: all, or only those that mirror an upstream verifier."),
  targets: described(v.array(v.picklist(TARGET_NAMES)), "Where the model must run."),
  rules: v.optional(rulesAndPatterns),
  bans: described(
    v.strictObject({
      types: described(typeNames, "Types that no value may have, such as f64; * stands for any text."),
      ops: described(names, "Ops that may not appear, such as tf.Print*."),
    }),
    "What the project forbids, legal or not.",
  ),
  splitInputFile: described(
    v.boolean(),
    "Whether the parts between // ----- lines are separate modules. By default they are, unless the RUN lines of the file do not ask for it.",
  ),
};

export const overrideSchema = v.strictObject(overrideEntries);

export const extensionsSchema = v.strictObject({
  extensions: described(
    v.pipe(
      v.array(
        v.pipe(
          v.string(),
          v.regex(EXTENSION, ({ input }) => `"${input}" is not a file's ending, such as tflite`),
        ),
      ),
      v.minLength(1, "expected at least one ending, such as mlir"),
    ),
    "The endings of the files that a folder stands for; mlir by default.",
  ),
});

export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  ...overrideEntries,
  ...extensionsSchema.entries,
  ignore: described(names, "Globs of paths that are not linted, relative to this file."),
  dialects: described(names, "Fact tables of further dialects, from `mlir-lint dialect import`."),
  overrides: described(
    v.array(
      v.strictObject({ files: v.pipe(names, v.description("Globs, relative to this file.")), ...overrideEntries }),
    ),
    "Settings for some paths. Later ones win.",
  ),
});
