import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { printable } from "./escape.ts";
import { rangeOf } from "./finding.ts";
import { detailLines, placeText } from "./finding-text.ts";
import { portablePath } from "./paths.ts";
import type { FileResult, Reporter } from "./reporter.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };

const percentEncoded = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
const asData = (text: string): string => printable(text.replace(/[%\r\n]/g, percentEncoded));
const asProperty = (text: string): string => asData(text).replace(/[:,]/g, percentEncoded);

function annotation(diagnostic: Diagnostic, file: string, { source }: FileResult): string {
  const { line, column, endLine, endColumn } = rangeOf(diagnostic.span, source);
  // GitHub takes columns only within one line.
  const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
  const place = source.generated ? "" : `,line=${line},endLine=${endLine}${columns}`;
  const properties = `file=${asProperty(file)}${place},title=${diagnostic.rule}`;
  // The log shows only the message, so it repeats the place.
  const lines = [`${placeText(file, diagnostic, source)}: ${diagnostic.message}`, ...detailLines(diagnostic, source)];
  return `::${COMMANDS[diagnostic.severity]} ${properties}::${lines.map((text) => asData(printable(text))).join("%0A")}\n`;
}

export const createReporter = (): Reporter => ({
  *file(result) {
    const file = portablePath(result.path);
    // Only the first few annotations are shown.
    for (const severity of Object.keys(COMMANDS)) {
      for (const each of result.diagnostics) if (each.severity === severity) yield annotation(each, file, result);
    }
  },
});
