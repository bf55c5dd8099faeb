import { originOf } from "../analysis/origin.ts";
import { enclosing, symbolName } from "../ast/navigation.ts";
import type { Module, Operation, Value } from "../ast/operation.ts";
import { showType } from "../ast/type-queries.ts";
import type { Diagnostic, Label, Severity, Subject } from "../diagnostics/diagnostic.ts";
import { Part } from "../dialects/part.ts";
import type { Finding, RelatedPlace } from "../passes/finding.ts";
import type { SourceText } from "../source/source-text.ts";
import type { FindingLimit } from "./finding-limit.ts";
import { opNameSpan, opOfPlace, spanOfPlace } from "./places.ts";
import type { Suppressions } from "./suppressions.ts";

const MOST_SUBJECT_TYPES = 16;

const typesText = (values: readonly Value[]) =>
  values
    .slice(0, MOST_SUBJECT_TYPES)
    .map(({ type }) => showType(type))
    .join(", ");

function subjectOf(op: Operation): Subject {
  const func = op.name === "func.func" ? op : enclosing(op, "func.func");
  const symbol = (func && symbolName(func)) ?? "";
  return { symbol, op: op.name, types: `(${typesText(op.operands)}) -> (${typesText(op.results)})` };
}

/** Adds the constraint as StableHLO's specification and verifier label it, such as `gather (C4)`. */
function citedMessage({ message, constraint }: Finding, op: Operation): string {
  if (constraint === undefined) return message;
  const ownName = op.name.slice(op.name.indexOf(".") + 1);
  return `${message}; see ${constraint.includes("(") ? constraint : `${ownName} (${constraint})`}`;
}

/** Turns the findings of one module into diagnostics: places become spans, and each gets its origin. */
export class ModuleFindings {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    private readonly source: SourceText,
    private readonly module: Module,
    private readonly limit: FindingLimit,
    private readonly suppressions: Suppressions | undefined,
  ) {}

  addDiagnostic(diagnostic: Diagnostic, op: Operation | undefined): void {
    if (this.limit.admits(diagnostic.severity, () => diagnostic.span)) this.keep(diagnostic, op);
  }

  /** `checked` is the op that was being checked. Gives false for a finding that a comment disables. */
  addFinding(rule: string, severity: Severity, finding: Finding, checked: Operation): boolean {
    const { source, suppressions } = this;
    const at = finding.at ?? checked;
    if (!this.limit.admits(severity, () => spanOfPlace(source.text, at))) return true;
    const { notes, help } = finding;
    const op = opOfPlace(at);
    let { label } = finding;
    let span = spanOfPlace(source.text, at);
    const related = (finding.related ?? []).map((place) => this.labelOf(place));
    // A finding stays on the first line of its op. A part on a later line or in a region becomes a related place.
    if (
      op &&
      at instanceof Part &&
      ("region" in at.place || source.lineOf(span.start) !== source.lineOf(op.nameStart))
    ) {
      related.unshift({ span, message: label ?? "written here" });
      span = opNameSpan(source.text, op);
      label = undefined;
    }
    const message = citedMessage(finding, checked);
    const cause = finding.cause && this.labelOf(finding.cause);
    const others = related.length > 0 ? related : undefined;
    this.keep({ rule, severity, message, span, label, notes, help, related: others, cause }, op);
    return !suppressions?.disables(rule, span);
  }

  private keep(diagnostic: Diagnostic, op: Operation | undefined): void {
    const inOp = op && op !== this.module.root;
    this.diagnostics.push(
      inOp ? { origin: originOf(op, this.module), subject: subjectOf(op), ...diagnostic } : diagnostic,
    );
  }

  private labelOf({ at, message }: RelatedPlace): Label {
    return { span: spanOfPlace(this.source.text, at), message };
  }
}
