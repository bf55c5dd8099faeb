import { noCoverage } from "../diagnostics/coverage.ts";
import { lintSource } from "../engine/lint-source.ts";
import type { Run } from "../engine/run.ts";
import { unreadable } from "../passes/input/unreadable.ts";
import type { FileResult } from "../report/reporter.ts";
import { SourceText } from "../source/source-text.ts";
import type { Input } from "./plan-run.ts";
import { type Read, readInput, UnreadableInput } from "./read-source.ts";

/** Reads and lints one input. One that cannot be read gets a finding that says why, and never stops the others. */
export async function lintInput(
  { location, path, settings, logEntry }: Input,
  run: Run,
  onRead?: (source: SourceText) => void,
  read?: Read,
): Promise<FileResult> {
  try {
    const source = await readInput(location, read);
    onRead?.(source);
    return { path, source, ...lintSource(source, settings, run, logEntry) };
  } catch (error) {
    if (!(error instanceof UnreadableInput)) throw error;
    return {
      path,
      source: new SourceText(path, ""),
      diagnostics: [{ rule: unreadable.id, severity: "error", message: error.reason, span: { start: 0, end: 0 } }],
      coverage: noCoverage(),
      unreadable: error.reason,
    };
  }
}
