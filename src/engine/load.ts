import type { Dialects } from "../dialects/dialects.ts";
import { type ParsedModule, parseModule } from "../parser/parse-module.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { type Conflict, conflictsIn } from "./conflicts.ts";
import type { LogEntry } from "./pass-log.ts";
import { sortOutErrors } from "./quoted-ops.ts";
import type { Run } from "./run.ts";
import { type Dump, type Section, splitIntoSections } from "./sections.ts";
import { hasModuleOp, joinAcrossStrayLines } from "./stray-lines.ts";

export interface LoadOptions {
  readonly dialects: Dialects;
  readonly splitInputFile: boolean | undefined;
  /** Set where the whole text is one dump in a folder of dumps. */
  readonly logEntry?: LogEntry;
  /** Reads every module as a fragment, which may use values and aliases that it does not define. */
  readonly asFragments?: boolean;
}

/** A module is parsed on request, so that a long pass log needs the memory of only one tree at a time. */
export interface LoadedModule {
  readonly span: Span;
  /** Set for a function or an op that a log shows without its module. */
  readonly isQuoted: boolean;
  parse(): ParsedModule;
}

export interface LoadedSection {
  /** Set for a section of a pass log. */
  readonly dump: Dump | undefined;
  /** False for a section of a pass log that another follows. */
  readonly final: boolean;
  readonly modules: readonly LoadedModule[];
}

export interface LoadedText {
  /** The sections that hold MLIR, in the order of the text. */
  readonly sections: readonly LoadedSection[];
  /** The lines that are not MLIR, such as banners and logs. */
  readonly logs: readonly Span[];
  readonly conflicts: readonly Conflict[];
}

/** How an error message quotes a function or an op: after a line of the log, and with no module around it. */
const isQuotedIn = (text: string, module: Span, [firstLog]: readonly Span[]): boolean =>
  firstLog !== undefined && firstLog.start < module.start && !hasModuleOp(text, module);

/** The log lines that lie inside the modules. Both lists ascend. */
function strayLinesIn(modules: readonly Span[], logs: readonly Span[]): Span[] {
  let at = 0;
  return logs.filter(({ start }) => {
    while ((modules[at]?.end ?? Infinity) <= start) at++;
    return (modules[at]?.start ?? Infinity) < start;
  });
}

/** Finds the modules in a text: between `// -----` lines, in the sections of a pass log, and among log lines. */
export function load(written: SourceText, options: LoadOptions, run: Run): LoadedText {
  const { dialects, splitInputFile, logEntry, asFragments } = options;
  const conflicts = conflictsIn(written.text);
  const resolved = written.withBlanks(conflicts.flatMap(({ surplus }) => surplus));
  const { text } = resolved;
  const whole: Section = { span: { start: 0, end: text.length } };
  const parts = (splitInputFile === false ? [whole] : splitIntoSections(text, splitInputFile)).map((section) => {
    const { code, logs, quoted } = sortOutErrors(text, section.span);
    const modules =
      quoted.length > 0 ? [...code, ...quoted].sort((a, b) => a.start - b.start) : joinAcrossStrayLines(text, code);
    return { dump: section.dump ?? logEntry?.dump, code: modules, logs };
  });
  const source = resolved.withBlanks(parts.flatMap(({ code, logs }) => strayLinesIn(code, logs)));
  const withCode = parts.filter(({ code }) => code.length > 0);
  const sections = withCode.map(({ dump, code, logs }, index) => ({
    dump,
    final: !dump || (index === withCode.length - 1 && (logEntry?.isLast ?? true)),
    modules: code.map((span) => {
      const isQuoted = isQuotedIn(text, span, logs);
      const fragment = asFragments || dump !== undefined || code.length > 1 || isQuoted;
      return { span, isQuoted, parse: () => parseModule(source, { span, fragment, dialects, cache: run.parser }) };
    }),
  }));
  return { sections, logs: parts.flatMap(({ logs }) => logs), conflicts };
}
