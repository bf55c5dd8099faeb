import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { SourceText } from "../source/source-text.ts";

/**
 * Ties a finding in generated text to its layer. The layer also stands for the types in the finding's subject, since
 * every new calibration changes those, and a baseline should outlive that.
 */
export function withGeneratedOrigin(diagnostic: Diagnostic, source: SourceText): Diagnostic {
  const origin = source.generated?.origins.get(source.lineOf(diagnostic.span.start));
  if (!origin?.name) return diagnostic;
  const subject = { symbol: "", op: "", ...diagnostic.subject, types: `layer ${origin.name}` };
  return { ...diagnostic, origin, subject };
}
