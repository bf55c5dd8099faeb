import { existsSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { severityOf } from "../config/active-rules.ts";
import { rulesMatching } from "../config/rule-patterns.ts";
import type { Settings } from "../config/settings.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { identityOf, keyOf, withoutCalibration } from "../engine/fingerprint.ts";
import { portablePath } from "../report/paths.ts";
import type { FileResult } from "../report/reporter.ts";
import { STDIN_PATH } from "../source/source-text.ts";
import { baselineText, type Entry, readEntries } from "./baseline-file.ts";
import { asListedIn } from "./baseline-unknowns.ts";
import { statOrUndefined } from "./file-errors.ts";
import { whileLocked } from "./file-lock.ts";
import { explainingWriteErrors, isStream, writeAtomically } from "./write-atomically.ts";

/** These say that there was nothing to check. Accepting one would pass every later export that fails. */
const NOTHING_READ = ["input/no-mlir", "input/empty"];

const canBeAccepted = (diagnostic: Diagnostic): boolean => !isFailure(diagnostic) && diagnostic.severity !== "note";

/** The entries of one file, by their keys. */
type Entries = Map<string, Entry>;

/** Gives the entry as it is now listed, with the count of all that are like it. */
function addTo(entries: Entries, written: Entry): Entry {
  const entry = withoutCalibration(written);
  entry.count += entries.get(keyOf(entry))?.count ?? 0;
  entries.set(keyOf(entry), entry);
  return entry;
}

function byPath(entries: readonly Entry[]): Map<string, Entries> {
  const files = new Map<string, Entries>();
  for (const entry of entries) {
    const ofFile = files.get(entry.path) ?? new Map();
    files.set(entry.path, ofFile);
    addTo(ofFile, entry);
  }
  return files;
}

const hasRun = ({ rule }: Entry, settings: Settings): boolean =>
  rulesMatching(rule).every((each) => severityOf(each, settings));

/**
 * The findings that a project has accepted.
 * A run leaves alone the entries of files and rules that it does not cover.
 */
export class Baseline {
  /** How many findings `filter` has removed. */
  hidden = 0;
  private readonly listed: Map<string, Entries>;
  private readonly unmatched: Entry[] = [];
  /** The settings of each file that was linted. */
  private readonly linted = new Map<string, Settings>();
  private readonly accepted: Entry[] = [];

  /** With `updating`, the baseline accepts every finding that is passed to `filter`. */
  constructor(
    private readonly file: string,
    private readonly updating: boolean,
  ) {
    this.listed = byPath(this.read());
  }

  /** Removes the findings that the baseline lists from a file's result. */
  filter(result: FileResult, settings: Settings): FileResult {
    if (result.unreadable) return result;
    const path = portablePath(result.path, dirname(this.file));
    const isEmpty = result.diagnostics.some(({ rule }) => NOTHING_READ.includes(rule));
    if (isEmpty && this.updating) return result;
    this.linted.set(path, settings);
    const listed: Entries = this.listed.get(path) ?? new Map();
    const found: Entries = new Map();
    const asListed = asListedIn(listed);
    const diagnostics = result.diagnostics.filter((diagnostic) => {
      if (!canBeAccepted(diagnostic)) return true;
      const entry = addTo(found, { path, ...asListed(identityOf(diagnostic)), count: 1 });
      return !this.updating && entry.count > (listed.get(keyOf(entry))?.count ?? 0);
    });
    this.hidden += result.diagnostics.length - diagnostics.length;

    for (const [key, entry] of listed) {
      const missing = entry.count - (found.get(key)?.count ?? 0);
      if (missing > 0 && hasRun(entry, settings)) this.unmatched.push({ ...entry, count: missing });
    }
    // The names in an entry are substrings of the file's text, and a copy does not keep it in memory.
    if (this.updating) for (const entry of found.values()) this.accepted.push(structuredClone(entry));
    return { ...result, diagnostics };
  }

  /** The entries whose findings were fixed, or whose file was deleted. */
  stale(): Entry[] {
    const ofDeletedFiles = [...this.listed].filter(([path]) => this.isDeleted(path));
    return [...this.unmatched, ...ofDeletedFiles.flatMap(([, entries]) => [...entries.values()])];
  }

  /** Gives the number of findings listed. */
  async write(): Promise<number> {
    const { file } = this;
    const update = (store: (text: string) => void) => {
      // Another run may have written the file since this one began, so it is read again.
      const entries = [...this.read().filter((entry) => this.leavesAlone(entry)), ...this.accepted];
      store(baselineText(entries));
      return entries.reduce((sum, { count }) => sum + count, 0);
    };
    if (isStream(file)) return update((text) => explainingWriteErrors(file, () => writeFileSync(file, text)));
    return whileLocked(file, () => update((text) => writeAtomically(file, [Buffer.from(text)])));
  }

  private read(): Entry[] {
    return this.updating && !statOrUndefined(this.file)?.size ? [] : readEntries(this.file);
  }

  private leavesAlone(entry: Entry): boolean {
    if (NOTHING_READ.includes(entry.rule)) return false;
    const settings = this.linted.get(entry.path);
    return settings ? !hasRun(entry, settings) : !this.isDeleted(entry.path);
  }

  private isDeleted(path: string): boolean {
    return !this.linted.has(path) && path !== STDIN_PATH && !existsSync(resolve(dirname(this.file), path));
  }
}
