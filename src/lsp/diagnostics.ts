import { DiagnosticSeverity, DiagnosticTag, type Diagnostic as Shown } from "vscode-languageserver/node";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { counted } from "../diagnostics/wording.ts";
import { unusedSuppression } from "../passes/input/unused-suppression.ts";
import { relatedLabels } from "../report/finding.ts";
import { notesOf } from "../report/finding-text.ts";
import { locationIn } from "./navigation.ts";
import type { Snapshot } from "./snapshot.ts";

const SOURCE = "mlir-lint";
/** An editor slows down under more, and VS Code shows no more. */
const MOST_SHOWN = 1000;

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};

export function shown(snapshot: Snapshot, diagnostic: Diagnostic): Shown {
  const { rule, severity, message, span, help } = diagnostic;
  const notes = notesOf(diagnostic).map((note) => `note: ${note}`);
  return {
    range: snapshot.rangeOf(span),
    severity: SEVERITIES[severity],
    code: rule,
    source: SOURCE,
    message: [message, ...notes, ...(help ? [`help: ${help}`] : [])].join("\n"),
    relatedInformation: relatedLabels(diagnostic).map((label) => ({
      location: locationIn(snapshot, label.span),
      message: label.message,
    })),
    ...(rule === unusedSuppression.id && { tags: [DiagnosticTag.Unnecessary] }),
  };
}

/** What concerns a whole document stands at its start. */
export function atStart(severity: Diagnostic["severity"], message: string): Shown {
  const start = { line: 0, character: 0 };
  return { range: { start, end: start }, severity: SEVERITIES[severity], source: SOURCE, message };
}

/** Past the limit, the mildest are left out, and a note says so. */
export function diagnosticsOf(snapshot: Snapshot): Shown[] {
  const { diagnostics } = snapshot.linted;
  if (diagnostics.length <= MOST_SHOWN) return diagnostics.map((each) => shown(snapshot, each));
  const gravest = diagnostics.toSorted((a, b) => SEVERITIES[a.severity] - SEVERITIES[b.severity]).slice(0, MOST_SHOWN);
  const rest = counted(diagnostics.length - MOST_SHOWN, "more finding is", "more findings are");
  return [
    atStart("note", `${rest} not shown; the command line lists all`),
    ...gravest.map((each) => shown(snapshot, each)),
  ];
}
