// Findings about the text around the modules.
import type { Settings } from "../config/settings.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { counted } from "../diagnostics/wording.ts";
import { conflictMarker } from "../passes/input/conflict-marker.ts";
import { emptyInput } from "../passes/input/empty.ts";
import { logLines } from "../passes/input/log-lines.ts";
import { noMlir } from "../passes/input/no-mlir.ts";
import { type SourceText, STDIN_PATH } from "../source/source-text.ts";
import { inputDiagnostic } from "./input-diagnostic.ts";
import type { LoadedText } from "./load.ts";

/** One finding for all the lines that are not MLIR: a note, or an error where the file has nothing else. */
function describeLogs(source: SourceText, { logs, sections }: LoadedText, settings: Settings): Diagnostic[] {
  const [first] = logs;
  if (!first) return [];
  const span = { start: first.start, end: Math.min(first.end, source.lineSpan(source.lineOf(first.start)).end) };
  if (sections.length === 0) {
    const help = "docs/getting-mlir.md shows how to get a dump from TensorFlow, TFLite and JAX";
    const message = "this file holds no MLIR: no line starts a module or an op";
    return inputDiagnostic(noMlir, settings, { message, span, help });
  }
  const lines = logs.reduce((sum, log) => sum + source.lineOf(log.end - 1) - source.lineOf(log.start) + 1, 0);
  const message = `passed over ${counted(lines, "line that is", "lines that are")} not MLIR, such as a banner or a log`;
  const hasQuote = sections.some(({ modules }) => modules.some(({ isQuoted }) => isQuoted));
  const notes = hasQuote ? ["the log quotes part of a program, so names that it does not define are unchecked"] : [];
  return inputDiagnostic(logLines, settings, { message, span, notes });
}

const describeConflicts = ({ conflicts }: LoadedText, settings: Settings): Diagnostic[] =>
  conflicts.flatMap(({ marker }) =>
    inputDiagnostic(conflictMarker, settings, {
      message: "this is the marker of an unresolved merge conflict",
      span: marker,
      help: "keep one version, and delete the markers; until then only the first version is checked",
    }),
  );

function describeEmptyPipe(source: SourceText, settings: Settings): Diagnostic[] {
  if (source.path !== STDIN_PATH || /\S/.test(source.text)) return [];
  return inputDiagnostic(emptyInput, settings, {
    message: "standard input is empty, so nothing was checked",
    span: { start: 0, end: 0 },
    help: "see whether the command before the pipe failed",
  });
}

export const textFindings = (source: SourceText, loaded: LoadedText, settings: Settings): Diagnostic[] => [
  ...describeLogs(source, loaded, settings),
  ...describeConflicts(loaded, settings),
  ...describeEmptyPipe(source, settings),
];
