import { existsSync } from "node:fs";
import * as v from "valibot";
import { describeIssue } from "../config/describe-issue.ts";
import { UserError } from "../diagnostics/user-error.ts";
import { readJsonFile } from "./json-file.ts";

const VERSION = 1;
const entrySchema = v.object({
  path: v.string(),
  rule: v.string(),
  symbol: v.string(),
  op: v.string(),
  types: v.string(),
  count: v.pipe(v.number(), v.integer('"count" must be a whole number'), v.minValue(1, '"count" must be at least 1')),
});
const baselineSchema = v.object({ version: v.literal(VERSION), findings: v.array(v.unknown()) });

/** The number of findings with one identity in one file. The path is relative to the baseline's folder. */
export type Entry = v.InferOutput<typeof entrySchema>;

const LONGEST_QUOTE = 200;

function entryOf(json: unknown, index: number): Entry {
  const { success, output, issues } = v.safeParse(entrySchema, json);
  if (success) return output;
  const quoted = JSON.stringify(json).slice(0, LONGEST_QUOTE);
  throw new UserError(`entry ${index + 1} is damaged: ${describeIssue(issues[0], entrySchema).message}, in ${quoted}`);
}

export function readEntries(file: string): Entry[] {
  if (!existsSync(file)) throw new UserError(`${file}: there is no such baseline; write it with --update-baseline`);
  return readJsonFile(file, (json) => {
    if (v.is(baselineSchema, json)) return json.findings.map(entryOf);
    if (v.is(v.object({ version: v.number() }), json) && json.version !== VERSION) {
      throw new UserError(`this baseline has version ${json.version}, but this mlir-lint reads version ${VERSION}`);
    }
    throw new UserError('this is not a baseline: it needs a "version" and a list of "findings"');
  });
}

/** One sorted line for each entry, so that a change reads well in a diff. */
export function baselineText(entries: readonly Entry[]): string {
  const lines = entries.map(
    ({ path, rule, symbol, op, types, count }) => `\n    ${JSON.stringify({ path, rule, symbol, op, types, count })}`,
  );
  return `{\n  "version": ${VERSION},\n  "findings": [${lines.sort().join(",")}\n  ]\n}\n`;
}
