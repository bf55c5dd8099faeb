import type { Settings } from "../config/settings.ts";
import { addCoverage, noCoverage } from "../diagnostics/coverage.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { counted } from "../diagnostics/wording.ts";
import { logLines } from "../passes/input/log-lines.ts";
import { noMlir } from "../passes/input/no-mlir.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { applyExpectations } from "./expected-findings.ts";
import { FindingLimit } from "./finding-limit.ts";
import { withGeneratedOrigin } from "./generated-origins.ts";
import { inputDiagnostic } from "./input-diagnostic.ts";
import { lintModule, type ModuleResult } from "./lint-module.ts";
import { load } from "./load.ts";
import { type LogEntry, PassLog } from "./pass-log.ts";
import { Run } from "./run.ts";
import { Suppressions } from "./suppressions.ts";

const byPosition = (a: Diagnostic, b: Diagnostic): number => a.span.start - b.span.start;

/** One finding for all the lines that are not MLIR: a note, or an error where the file has nothing else. */
function describeLogs(source: SourceText, logs: readonly Span[], hasCode: boolean, settings: Settings): Diagnostic[] {
  const [first] = logs;
  if (!first) return [];
  const span = { start: first.start, end: Math.min(first.end, source.lineSpan(source.lineOf(first.start)).end) };
  if (!hasCode) {
    const help = "docs/getting-mlir.md shows how to get a dump from TensorFlow, TFLite and JAX";
    return inputDiagnostic(noMlir, settings, {
      message: "this file holds no MLIR: no line starts a module or an op",
      span,
      help,
    });
  }
  const lines = logs.reduce((sum, log) => sum + source.lineOf(log.end - 1) - source.lineOf(log.start) + 1, 0);
  const message = `passed over ${counted(lines, "line that is", "lines that are")} not MLIR, such as a banner or a log`;
  return inputDiagnostic(logLines, settings, { message, span });
}

/** Lints all the modules of one input, and applies the comments in it. The findings are in the order of the text. */
export function lintSource(source: SourceText, settings: Settings, run = new Run(), logEntry?: LogEntry): ModuleResult {
  const { dialects, splitInputFile } = settings;
  const { sections, logs } = load(source, { dialects, splitInputFile, logEntry }, run);
  const passLog = logEntry?.log ?? new PassLog();
  const coverage = noCoverage();
  const limit = new FindingLimit();
  const suppressions = new Suppressions(source);

  const found = sections.flatMap(({ dump, final, modules }) => {
    const diagnostics = modules.flatMap((module) => {
      const result = lintModule(source, { module, final, run, limit, suppressions }, settings);
      addCoverage(coverage, result.coverage);
      return result.diagnostics.map((diagnostic) => withGeneratedOrigin(diagnostic, source));
    });
    return dump ? passLog.newIn(dump, diagnostics.sort(byPosition)) : diagnostics;
  });
  run.finishInput(source);

  const all = found.concat(describeLogs(source, logs, sections.length > 0, settings));
  const diagnostics = applyExpectations(source, suppressions.applyTo(all, settings), settings);
  return { diagnostics: diagnostics.concat(limit.overflow()).sort(byPosition), coverage };
}
