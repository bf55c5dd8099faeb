import { findNodeAtLocation, getNodeValue, parseTree } from "jsonc-parser";
import * as v from "valibot";
import { UserError } from "../diagnostics/user-error.ts";
import { bannedOp } from "../passes/config/banned-op.ts";
import { bannedType } from "../passes/config/banned-type.ts";
import type { Options } from "../passes/rule.ts";
import type { SourceText } from "../source/source-text.ts";
import { describeIssue } from "./describe-issue.ts";
import { checkJsonSyntax, messageAt } from "./json-syntax.ts";
import type { Override, RuleSetting } from "./overrides.ts";
import { bySpecificity } from "./rule-patterns.ts";
import { configSchema, extensionsSchema, overrideSchema } from "./schema.ts";

/** The content of an mlir-lint.json. Its paths and globs are relative to its folder. */
interface Config {
  /** The settings at the top level, which hold for every path. */
  readonly base: Override;
  readonly overrides: readonly { readonly files: readonly string[]; readonly override: Override }[];
  readonly extensions: readonly string[] | undefined;
  readonly ignore: readonly string[];
  readonly dialects: readonly string[];
}

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

function toOverride({
  preset,
  targets,
  splitInputFile,
  rules = {},
  bans = {},
}: v.InferOutput<typeof overrideSchema>): Override {
  const settings = Object.entries(rules).map(([pattern, setting]): RuleSetting => {
    if (typeof setting !== "object") return { pattern, severity: setting };
    return { pattern, severity: setting.severity, options: setting.options as Options | undefined };
  });
  // Later settings win, and the order of the keys in a JSON object must not matter.
  settings.sort((a, b) => bySpecificity(a.pattern, b.pattern));
  if (bans.types) settings.push({ pattern: bannedType.id, options: { types: bans.types } });
  if (bans.ops) settings.push({ pattern: bannedOp.id, options: { ops: bans.ops } });
  return { preset, targets, splitInputFile, rules: settings };
}

function checked<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (!result.success) throw new UserError(describeIssue(result.issues[0], schema).message);
  return result.output;
}

/** Checks settings that a program gives, in the form of a config file's. */
export const parseOverride = (settings: unknown): Override => toOverride(checked(overrideSchema, settings));

export const parseExtensions = (extensions: unknown) => checked(extensionsSchema, { extensions }).extensions;

/** Reads JSON with comments. Throws a UserError with one line for each fault, which starts with its position. */
export function parseConfig(source: SourceText): Config {
  checkJsonSyntax(source, LENIENT);
  const tree = parseTree(source.text, [], LENIENT);
  if (tree && tree.type !== "object")
    throw new UserError(messageAt(source, tree.offset, "expected an object of settings"));

  const result = v.safeParse(configSchema, tree ? getNodeValue(tree) : {});
  if (!result.success) {
    const faults = result.issues.map((issue) => {
      const { message, path, inKey } = describeIssue(issue, configSchema);
      const node = tree && findNodeAtLocation(tree, path);
      return { message, offset: (inKey ? node?.parent : node)?.offset ?? 0 };
    });
    throw new UserError(
      faults
        .sort((a, b) => a.offset - b.offset)
        .map(({ offset, message }) => messageAt(source, offset, message))
        .join("\n"),
    );
  }
  const { extensions, ignore = [], dialects = [], overrides = [] } = result.output;
  return {
    base: toOverride(result.output),
    overrides: overrides.map((entry) => ({ files: entry.files, override: toOverride(entry) })),
    extensions,
    ignore,
    dialects,
  };
}
