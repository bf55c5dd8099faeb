import type { Dialects } from "../dialects/dialects.ts";
import { type ParsedModule, parseModule } from "../parser/parse-module.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { isLoneFunction, sortOutLogs } from "./log-lines.ts";
import type { LogEntry } from "./pass-log.ts";
import type { Run } from "./run.ts";
import { type Dump, type Section, splitIntoSections } from "./sections.ts";

export interface LoadOptions {
  readonly dialects: Dialects;
  readonly splitInputFile: boolean;
  /** Set where the whole text is one dump in a folder of dumps. */
  readonly logEntry?: LogEntry;
  /** Reads every module as a fragment, which may use values and aliases that it does not define. */
  readonly asFragments?: boolean;
}

/** A module is parsed on request, so that a long pass log needs the memory of only one tree at a time. */
export interface LoadedModule {
  readonly span: Span;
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
}

/** Finds the modules in a text: between `// -----` lines, in the sections of a pass log, and among log lines. */
export function load(source: SourceText, options: LoadOptions, run: Run): LoadedText {
  const { text } = source;
  const { dialects, splitInputFile, logEntry, asFragments } = options;
  const whole: Section = { span: { start: 0, end: text.length } };
  const parts = (splitInputFile ? splitIntoSections(text) : [whole]).map((section) => ({
    dump: section.dump ?? logEntry?.dump,
    ...sortOutLogs(text, section.span),
  }));
  const withCode = parts.filter(({ code }) => code.length > 0);
  const sections = withCode.map(({ dump, code, logs }, index) => ({
    dump,
    final: !dump || (index === withCode.length - 1 && (logEntry?.isLast ?? true)),
    modules: code.map((span) => {
      const fragment =
        asFragments || dump !== undefined || code.length > 1 || (logs.length > 0 && isLoneFunction(text, span));
      return { span, parse: () => parseModule(source, { span, fragment, dialects, cache: run.parser }) };
    }),
  }));
  return { sections, logs: parts.flatMap(({ logs }) => logs) };
}
