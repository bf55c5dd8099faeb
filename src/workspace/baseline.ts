import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import * as v from "valibot";
import { severityOf } from "../config/active-rules.ts";
import { rulesMatching } from "../config/rule-patterns.ts";
import type { Settings } from "../config/settings.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { UserError } from "../diagnostics/user-error.ts";
import { identityOf, keyOf } from "../engine/fingerprint.ts";
import { portablePath } from "../report/paths.ts";
import type { FileResult } from "../report/reporter.ts";
import { STDIN_PATH } from "../source/source-text.ts";
import { explainingFileErrors, statOrUndefined } from "./file-errors.ts";
import { readJsonFile } from "./json-file.ts";

const VERSION = 1;
const entrySchema = v.object({
  path: v.string(),
  rule: v.string(),
  symbol: v.string(),
  op: v.string(),
  types: v.string(),
  count: v.pipe(v.number(), v.integer(), v.minValue(1)),
});
const baselineSchema = v.object({ version: v.literal(VERSION), findings: v.array(entrySchema) });

/** The number of findings with one identity in one file. The path is relative to the baseline's folder. */
type Entry = v.InferOutput<typeof entrySchema>;

function readEntries(file: string): Entry[] {
  if (!existsSync(file)) throw new UserError(`${file}: there is no such baseline; write it with --update-baseline`);
  return readJsonFile(file, (json) => {
    if (v.is(baselineSchema, json)) return json.findings;
    if (v.is(v.object({ version: v.number() }), json) && json.version !== VERSION) {
      throw new UserError(`this baseline has version ${json.version}, but this mlir-lint reads version ${VERSION}`);
    }
    throw new UserError("this is not a baseline, or a damaged one");
  });
}

/** Renaming would replace a link or a device, so a link is followed and a device is written to. */
function writeAtomically(file: string, text: string): void {
  explainingFileErrors(`cannot write ${file}: `, () => {
    const existing = statOrUndefined(file);
    if (existing && !existing.isFile()) return writeFileSync(file, text);
    const target = existing ? realpathSync(file) : file;
    const temporary = `${target}.${process.pid}.tmp`;
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(temporary, text);
      renameSync(temporary, target);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

function addTo(entries: Map<string, Entry>, entry: Entry): void {
  const key = keyOf(entry);
  entries.set(key, { ...entry, count: entry.count + (entries.get(key)?.count ?? 0) });
}

/**
 * The findings that a project has accepted.
 * A run leaves alone the entries of files and rules that it does not cover.
 */
export class Baseline {
  /** How many findings `filter` has removed. */
  hidden = 0;
  private readonly byPath = new Map<string, Map<string, Entry>>();
  private readonly unmatched: Entry[] = [];
  private readonly linted = new Set<string>();

  /** With `updating`, the baseline accepts every finding that is passed to `filter`. */
  constructor(
    private readonly file: string,
    private readonly updating: boolean,
  ) {
    const startsEmpty = updating && !statOrUndefined(file)?.size;
    for (const entry of startsEmpty ? [] : readEntries(file)) addTo(this.entriesOf(entry.path), entry);
  }

  /** Removes the findings that the baseline lists from a file's result. */
  filter(result: FileResult, settings: Settings): FileResult {
    if (result.unreadable) return result;
    const path = portablePath(result.path, dirname(this.file));
    this.linted.add(path);
    const listed = this.entriesOf(path);
    const found = new Map<string, Entry>();
    const diagnostics = result.diagnostics.filter((diagnostic) => {
      if (isFailure(diagnostic) || diagnostic.severity === "note") return true;
      const entry = { path, ...identityOf(diagnostic), count: 1 };
      addTo(found, entry);
      const key = keyOf(entry);
      return !this.updating && (found.get(key)?.count ?? 0) > (listed.get(key)?.count ?? 0);
    });
    this.hidden += result.diagnostics.length - diagnostics.length;

    for (const [key, entry] of listed) {
      const ran = rulesMatching(entry.rule).every((rule) => severityOf(rule, settings));
      const missing = entry.count - (found.get(key)?.count ?? 0);
      if (!ran) found.set(key, entry);
      else if (missing > 0) this.unmatched.push({ ...entry, count: missing });
    }
    // The names in an entry are substrings of the file's text, and a copy does not keep it in memory.
    if (this.updating) this.byPath.set(path, structuredClone(found));
    return { ...result, diagnostics };
  }

  /** The entries whose findings were fixed, or whose file was deleted. */
  stale(): Entry[] {
    const ofDeletedFiles = [...this.byPath].filter(([path]) => this.isDeleted(path));
    return [...this.unmatched, ...ofDeletedFiles.flatMap(([, entries]) => [...entries.values()])];
  }

  /** One sorted line for each entry, so that a change reads well in a diff. Returns the number of findings listed. */
  write(): number {
    const entries = [...this.byPath].flatMap(([path, each]) => (this.isDeleted(path) ? [] : [...each.values()]));
    const lines = entries.map(
      ({ path, rule, symbol, op, types, count }) => `\n    ${JSON.stringify({ path, rule, symbol, op, types, count })}`,
    );
    writeAtomically(this.file, `{\n  "version": ${VERSION},\n  "findings": [${lines.sort().join(",")}\n  ]\n}\n`);
    return entries.reduce((sum, { count }) => sum + count, 0);
  }

  private isDeleted(path: string): boolean {
    return !this.linted.has(path) && path !== STDIN_PATH && !existsSync(resolve(dirname(this.file), path));
  }

  private entriesOf(path: string): Map<string, Entry> {
    const entries = this.byPath.get(path) ?? new Map<string, Entry>();
    this.byPath.set(path, entries);
    return entries;
  }
}
