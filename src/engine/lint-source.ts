import type { Settings } from "../config/settings.ts";
import { addCoverage, noCoverage } from "../diagnostics/coverage.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";
import { applyExpectations } from "./expected-findings.ts";
import { FindingLimit } from "./finding-limit.ts";
import { withGeneratedOrigin } from "./generated-origins.ts";
import { lintModule, type ModuleResult } from "./lint-module.ts";
import { type LoadedText, load } from "./load.ts";
import { type LogEntry, PassLog } from "./pass-log.ts";
import { Run } from "./run.ts";
import { blameSplit } from "./split-errors.ts";
import { Suppressions } from "./suppressions.ts";
import { textFindings } from "./text-findings.ts";
import { UncheckedOps } from "./unchecked-ops.ts";

const byPosition = (a: Diagnostic, b: Diagnostic): number => a.span.start - b.span.start;

/** An edit means nothing in a record of what a tool did, or in the text that stands for a binary or compressed file. */
const isEditable = (source: SourceText, { sections, conflicts }: LoadedText): boolean =>
  !source.generated &&
  conflicts.length === 0 &&
  sections.every(({ dump, modules }) => !dump && !modules.some(({ isQuoted }) => isQuoted));

/** Lints all the modules of one input, and applies the comments in it. The findings are in the order of the text. */
export function lintSource(source: SourceText, settings: Settings, run = new Run(), logEntry?: LogEntry): ModuleResult {
  const { dialects, splitInputFile } = settings;
  return lintLoaded(source, load(source, { dialects, splitInputFile, logEntry }, run), settings, run, logEntry);
}

/** The same, for a command that needs the modules too. */
export function lintLoaded(
  source: SourceText,
  loaded: LoadedText,
  settings: Settings,
  run: Run,
  logEntry?: LogEntry,
): ModuleResult {
  const passLog = logEntry?.log ?? new PassLog();
  const coverage = noCoverage();
  const limit = new FindingLimit(settings.allFixes && Infinity);
  const suppressions = new Suppressions(source);
  const unchecked = new UncheckedOps(settings.expectedErrors === "verify");
  const withFixes = isEditable(source, loaded);

  const found = loaded.sections.flatMap(({ dump, final, modules }) => {
    const shows: (readonly string[])[] = [];
    const diagnostics = modules.flatMap((module) => {
      const result = lintModule(source, { module, final, run, limit, suppressions, unchecked, withFixes }, settings);
      addCoverage(coverage, result.coverage);
      shows.push(result.shows ?? []);
      return result.diagnostics.map((diagnostic) => withGeneratedOrigin(diagnostic, source));
    });
    return dump ? passLog.newIn(dump, diagnostics.sort(byPosition), shows.flat()) : diagnostics;
  });
  run.finishInput(source);

  const isSplit = loaded.sections.length > 1 && loaded.sections.every(({ dump }) => !dump);
  const lintUnsplit = () => lintSource(source, { ...settings, splitInputFile: false }, run).diagnostics;
  const all = (isSplit ? blameSplit(found, lintUnsplit) : found).concat(
    textFindings(source, loaded, settings),
    unchecked.findings(settings),
  );
  const standing = applyExpectations(source, suppressions.applyTo(all, settings), settings, unchecked.spans);
  const listed = unchecked.withOneNotePerDialect(standing.sort(byPosition));
  const diagnostics = withFixes ? listed : listed.map(({ fix: _, ...diagnostic }): Diagnostic => diagnostic);
  return { diagnostics: diagnostics.concat(limit.overflow()).sort(byPosition), coverage };
}
