import { originOf } from "../analysis/origin.ts";
import { enclosing, parentOp, symbolName } from "../ast/navigation.ts";
import type { Module, Operation, Value } from "../ast/operation.ts";
import { showType } from "../ast/type-queries.ts";
import type { Diagnostic, Label, Severity, Subject } from "../diagnostics/diagnostic.ts";
import { Part } from "../dialects/part.ts";
import type { Layouts } from "../parser/layout/layouts.ts";
import type { Finding, RelatedPlace } from "../passes/finding.ts";
import { useType } from "../passes/ir/use-type.ts";
import type { SourceText } from "../source/source-text.ts";
import type { FindingLimit } from "./finding-limit.ts";
import type { Editor } from "./fixes/editor.ts";
import { firstFit, fixOfUseType } from "./fixes/module-fixes.ts";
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
  /** The ops with an error. */
  private readonly rejected = new Set<Operation>();
  /** By the index of its diagnostic, each op with a use of the wrong type. Its fix depends on the errors of other ops. */
  private readonly wrongUses = new Map<number, Operation>();

  constructor(
    private readonly source: SourceText,
    private readonly module: Module,
    private readonly layouts: Layouts,
    private readonly limit: FindingLimit,
    private readonly suppressions: Suppressions | undefined,
    /** Undefined where the text cannot be edited. */
    private readonly editor: Editor | undefined,
  ) {}

  addDiagnostic(diagnostic: Diagnostic, op: Operation | undefined): void {
    if (!this.limit.admits(diagnostic.severity, () => diagnostic.span)) return;
    const isWrongUse = this.editor && op && diagnostic.rule === useType.id;
    const isTried = isWrongUse && this.limit.admitsFix();
    if (isTried) this.wrongUses.set(this.diagnostics.length, op);
    this.keep(isWrongUse && !isTried ? { ...diagnostic, isFixUntried: true } : diagnostic, op);
  }

  /** `checked` is the op that was being checked. Gives false for a finding that a comment disables. */
  addFinding(rule: string, severity: Severity, finding: Finding, checked: Operation): boolean {
    const { source, layouts, suppressions, editor } = this;
    const at = finding.at ?? checked;
    if (!this.limit.admits(severity, () => spanOfPlace(layouts, at))) return true;
    const { notes, help } = finding;
    const op = opOfPlace(at);
    let { label } = finding;
    let span = spanOfPlace(layouts, at);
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
    const isFixUntried = editor && finding.fix && !this.limit.admitsFix() ? true : undefined;
    const fix = editor && finding.fix && !isFixUntried ? firstFit(editor, finding.fix) : undefined;
    // The wrapper of a one-line island has the names of the op's results.
    const wrapper = op?.results[0]?.name === "" ? parentOp(op) : undefined;
    if (severity === "error") for (const each of [op, wrapper]) if (each) this.rejected.add(each);
    this.keep({ rule, severity, message, span, label, notes, help, related: others, cause, fix, isFixUntried }, op);
    return !suppressions?.disables(rule, span);
  }

  /** Call this once every op is checked. */
  fixWrongUses(): void {
    const { editor, diagnostics, rejected } = this;
    for (const [at, op] of this.wrongUses) {
      const diagnostic = diagnostics[at];
      const fix = editor && diagnostic && fixOfUseType(editor, op, diagnostic.span, rejected);
      if (fix) diagnostics[at] = { ...diagnostic, fix };
    }
  }

  private keep(diagnostic: Diagnostic, op: Operation | undefined): void {
    const inOp = op && op !== this.module.root;
    this.diagnostics.push(
      inOp ? { origin: originOf(op, this.module), subject: subjectOf(op), ...diagnostic } : diagnostic,
    );
  }

  private labelOf({ at, message }: RelatedPlace): Label {
    return { span: spanOfPlace(this.layouts, at), message };
  }
}
