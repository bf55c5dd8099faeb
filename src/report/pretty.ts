import picocolors from "picocolors";
import type { Diagnostic, Severity } from "../diagnostics/diagnostic.ts";
import { counted } from "../diagnostics/wording.ts";
import { printable } from "./escape.ts";
import { groupedByCause } from "./finding.ts";
import { notesOf } from "./finding-text.ts";
import type { Measure } from "./line-excerpt.ts";
import type { FileResult, Reporter, ReportOptions } from "./reporter.ts";
import { marksOf, renderSnippet } from "./snippet.ts";
import { coverageText, fixableText, verdictText } from "./summary-text.ts";

const MOST_OPS_NAMED = 4;

function othersNote(others: readonly Diagnostic[]): string[] {
  if (others.length === 0) return [];
  const ops = [...new Set(others.flatMap(({ subject }) => subject?.op || []))];
  const named = [...ops.slice(0, MOST_OPS_NAMED), ...(ops.length > MOST_OPS_NAMED ? ["…"] : [])].join(", ");
  const count = counted(others.length, "more finding has", "more findings have");
  return [`${count} the same cause${named && ` (${named})`}; --show-all lists all ${others.length + 1}`];
}

/** The library that knows wide and combining characters is slow to load, and few dumps have any. */
const measureFor = async (text: string): Promise<Measure> =>
  /[\u0300-\uFFFF]/.test(text) ? (await import("string-width")).default : (shown) => shown.length;

export function createReporter({ color, width, showAll }: ReportOptions): Reporter {
  const { bold, red, yellow, cyan, blue, green } = picocolors.createColors(color);
  const paints: Record<Severity, typeof red> = { error: red, warning: yellow, note: cyan };
  const explained = new Set<string>();

  function render(first: Diagnostic, others: Diagnostic[], { path, source }: FileResult, measure: Measure): string {
    const { rule, severity, message, span, help, fix } = first;
    const marks = marksOf(first, paints[severity], blue);
    const { rows, gutter } = renderSnippet(source, marks, { width, measure, frame: blue });
    const indent = " ".repeat(gutter);
    const footer = (kind: string) => (text: string) => `${indent} ${blue("=")} ${bold(kind)}: ${printable(text)}`;
    const { line, column } = source.position(span.start);
    const lines = [
      bold(`${paints[severity](`${severity}[${rule}]`)}: ${printable(message)}`),
      `${indent}${blue("-->")} ${printable(path)}${source.generated ? `, at ${line}:${column} of "mlir-lint print"` : `:${line}:${column}`}`,
      ...rows,
      ...[...notesOf(first), ...othersNote(others)].map(footer("note")),
      ...(help ? [help] : []).map(footer("help")),
      ...(fix ? [`${fix.message} (${fix.safety === "safe" ? "--fix" : "--unsafe-fixes"})`] : []).map(footer("fix")),
      ...(explained.has(rule) ? [] : [`mlir-lint explain ${rule}`]).map(footer("see")),
    ];
    explained.add(rule);
    return `${lines.join("\n")}\n\n`;
  }

  function* renderAll(result: FileResult, measure: Measure): Generator<string> {
    if (showAll) for (const each of result.diagnostics) yield render(each, [], result, measure);
    else
      for (const [first, ...others] of groupedByCause(result.diagnostics)) yield render(first, others, result, measure);
  }

  return {
    async file(result) {
      if (result.diagnostics.length === 0 || result.unreadable) return [];
      return renderAll(result, await measureFor(result.source.text));
    },
    closing(summary) {
      const paint = summary.errors > 0 ? red : summary.warnings > 0 ? yellow : green;
      const coverage = summary.files > summary.unreadable ? ` ${coverageText(summary)}` : "";
      const lines = [`${bold(paint(verdictText(summary)))}${coverage}`, fixableText(summary), summary.passedOver];
      return lines.flatMap((line) => (line ? `${line}\n` : []));
    },
  };
}
