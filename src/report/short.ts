import { printable, printablePath } from "./escape.ts";
import { oneLine } from "./finding-text.ts";
import type { Reporter } from "./reporter.ts";

export const createReporter = (): Reporter => ({
  *file({ path, source, diagnostics, unreadable }) {
    if (unreadable) return;
    const shownPath = printablePath(path);
    for (const diagnostic of diagnostics) {
      const { line, column } = source.position(diagnostic.span.start);
      yield `${shownPath}:${line}:${column}: ${diagnostic.severity}: ${printable(oneLine(diagnostic))} [${diagnostic.rule}]\n`;
    }
  },
});
