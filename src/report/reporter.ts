import type { Coverage } from "../diagnostics/coverage.ts";
import type { Diagnostic, TextFix } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";

export interface FileResult {
  readonly path: string;
  readonly source: SourceText;
  readonly diagnostics: readonly Diagnostic[];
  readonly coverage: Coverage;
  /** Why the file could not be read. Its one diagnostic says the same. */
  readonly unreadable?: string;
}

export interface Summary {
  files: number;
  errors: number;
  warnings: number;
  notes: number;
  /** Files that could not be read; each is one of the errors too. */
  unreadable: number;
  coverage: Coverage;
  /** The findings that have a fix, by its safety. */
  readonly fixable: Record<TextFix["safety"] | "untried", number>;
  /** A sentence on the model files in the named folders that were not linted. */
  passedOver?: string;
  baseline?: { readonly hidden: number; readonly stale: number };
}

/** Writes one format piece by piece, so that no report is ever held whole. */
export interface Reporter {
  readonly opening?: string;
  file(result: FileResult): Iterable<string> | Promise<Iterable<string>>;
  closing?(summary: Summary): Iterable<string>;
  /** What the format had no room for, once it is closed. */
  readonly omission?: string;
}

export interface ReportOptions {
  readonly color: boolean;
  /** The columns that a source line may take. */
  readonly width: number;
  /** List every finding of one cause, in place of the first and a count. */
  readonly showAll: boolean;
  readonly version: string;
}

/** Makes a separator function, which returns "" on its first call and "," on every later one. */
export function commas(): () => string {
  let calls = 0;
  return () => (calls++ === 0 ? "" : ",");
}
