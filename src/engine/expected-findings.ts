import { append } from "../collections/append.ts";
import type { Settings } from "../config/settings.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { unexpectedFinding } from "../passes/input/unexpected-finding.ts";
import { unmetExpectation } from "../passes/input/unmet-expectation.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { type Expectation, parseExpectations } from "./expectations.ts";
import { inputDiagnostic } from "./input-diagnostic.ts";

/** Looks up the expectations that point to a line of a finding. */
function expectationsOn(source: SourceText, expectations: readonly Expectation[]) {
  const byLine = new Map<number | undefined, Expectation[]>();
  for (const expectation of expectations) append(byLine, expectation.line, expectation);
  return ({ span }: Diagnostic): Expectation[] => {
    const found: Expectation[] = [];
    const last = source.lineOf(span.end);
    for (let line = source.lineOf(span.start); line <= last; line++) found.push(...(byLine.get(line) ?? []));
    return found;
  };
}

/** The lines of the ops that were not checked. A span that ends at the start of another op leaves out that op's line. */
function linesOf(source: SourceText, spans: readonly Span[]): Set<number | undefined> {
  const lines = new Set<number | undefined>();
  for (const { start, end } of spans) {
    const last = source.lineOf(start + source.text.slice(start, end).trimEnd().length);
    for (let line = source.lineOf(start); line <= last; line++) lines.add(line);
  }
  return lines;
}

function verify(
  source: SourceText,
  diagnostics: readonly Diagnostic[],
  expected: Expectation[],
  settings: Settings,
  unchecked: readonly Span[],
) {
  const uncheckedLines = linesOf(source, unchecked);
  const pointingTo = expectationsOn(source, expected);
  const unplaced = expected.filter(({ line }) => line === undefined);
  const met = new Set<Expectation>();
  const unexpected = diagnostics.flatMap((diagnostic) => {
    if (isFailure(diagnostic) || diagnostic.severity === "note") return [diagnostic];
    const agrees = ({ severity }: Expectation) => severity === diagnostic.severity;
    const placed = pointingTo(diagnostic).filter(agrees);
    const matches = placed.length > 0 ? placed : unplaced.filter(agrees);
    for (const match of matches) met.add(match);
    if (matches.length > 0) return [];
    const { rule, severity, ...content } = diagnostic;
    const message = `unexpected ${severity} of ${rule}: ${diagnostic.message}`;
    return inputDiagnostic(unexpectedFinding, settings, { ...content, message });
  });
  const unmet = expected
    .filter((expectation) => !met.has(expectation) && !uncheckedLines.has(expectation.line))
    .flatMap(({ severity, line, text, span }) =>
      inputDiagnostic(unmetExpectation, settings, {
        message: `expected ${severity} "${text}" was not found${line === undefined ? "" : ` on line ${line}`}`,
        span,
        help: "point the comment to the line of the finding, or remove it",
      }),
    );
  return [...unexpected, ...unmet];
}

/**
 * Drops the findings that `expected-error` and `expected-warning` comments point to.
 * In verify mode, reports each mismatch, but for a comment on an op that was not checked.
 */
export function applyExpectations(
  source: SourceText,
  diagnostics: Diagnostic[],
  settings: Settings,
  unchecked: readonly Span[],
): Diagnostic[] {
  if (settings.expectedErrors === "ignore") return diagnostics;
  // Notes and remarks are skipped: their wording and places belong to one compiler, and another tool cannot match them.
  const expected = parseExpectations(source).filter(({ severity }) => severity === "error" || severity === "warning");
  if (settings.expectedErrors === "verify") return verify(source, diagnostics, expected, settings, unchecked);
  if (expected.length === 0) return diagnostics;
  const pointingTo = expectationsOn(source, expected);
  const isIntended = (diagnostic: Diagnostic) =>
    pointingTo(diagnostic).some(({ severity }) => severity === "error" || diagnostic.severity !== "error");
  return diagnostics.filter((diagnostic) => isFailure(diagnostic) || !isIntended(diagnostic));
}
