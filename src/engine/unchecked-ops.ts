import { isComputation } from "../analysis/op-classes.ts";
import { dialectOf, entryBlock, isUndecoded } from "../ast/navigation.ts";
import type { Operation } from "../ast/operation.ts";
import { nameSpan } from "../ast/value-names.ts";
import { groupBy } from "../collections/group-by.ts";
import type { Settings } from "../config/settings.ts";
import { countsText, type OpCounts } from "../diagnostics/coverage.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { counted } from "../diagnostics/wording.ts";
import { uncheckedOps } from "../passes/input/unchecked-ops.ts";
import { undecoded } from "../passes/input/undecoded.ts";
import { unreadOp } from "../passes/syntax/unread-op.ts";
import { mostlyUnknown } from "../passes/target/mostly-unknown.ts";
import { NEWER_THAN_SCHEMA } from "../readers/tflite/operators.ts";
import type { Span } from "../source/span.ts";
import type { TargetName } from "../targets/target-name.ts";
import { inputDiagnostic } from "./input-diagnostic.ts";

/** Where a file's only op is unknown on a target, the note that names it is enough. */
const FEWEST_FOR_A_WARNING = 2;

const OF_OTHER_VERSION =
  "an op counts as in no table where its operands or attributes are not those that the built-in table gives it, since they may be another release's";

interface Entry {
  readonly name: string;
  /** Where the first op of this name is. */
  readonly span: Span;
  count: number;
}

class Tally {
  readonly byName = new Map<string, Entry>();
  total = 0;

  add(op: Operation, shownAt = op): void {
    const entry = this.byName.get(op.name) ?? { name: op.name, span: nameSpan(shownAt), count: 0 };
    this.byName.set(op.name, entry);
    entry.count++;
    this.total++;
  }
}

const countsOf = (entries: Iterable<Entry>): OpCounts =>
  Object.fromEntries(Array.from(entries, ({ name, count }) => [name, count]));

const totalOf = (entries: readonly Entry[]): number => entries.reduce((sum, { count }) => sum + count, 0);

const byDialect = ({ byName }: Tally) => groupBy([...byName.values()], ({ name }) => dialectOf(name));

const ofDialect = (count: number, dialect: string): string =>
  `${counted(count, "op")} ${dialect ? `of the dialect ${dialect}` : "without a dialect"}`;

/** Collects what went unchecked in all the modules of a file, so that it is named once. */
export class UncheckedOps {
  private readonly unread = new Tally();
  private readonly inNoTable = new Tally();
  private readonly undecoded = new Tally();
  private readonly onTarget = new Map<TargetName, Tally>();
  private computations = 0;
  private firstComputation: Span | undefined;
  /** The text of each op that was not checked, up to the first op in its regions. */
  readonly spans: Span[] = [];

  constructor(private readonly keepsSpans: boolean) {}

  /**
   * An op that was skipped for a mistake in it is left out, since the mistake has a finding.
   * The ops of an embedded module are shown at `holder`, the op in the file that holds it.
   */
  addSkipped(ops: readonly Operation[], holder?: Operation): void {
    for (const op of ops) {
      const at = holder ?? op;
      if (this.keepsSpans) this.spans.push({ start: at.start, end: entryBlock(at)?.ops[0]?.start ?? at.end });
      if (op.status === "unread") this.unread.add(op, at);
      else if (op.status === "read") (isUndecoded(op) ? this.undecoded : this.inNoTable).add(op, at);
    }
  }

  /** Call this for each module that was held to the named targets. */
  addTargets(
    ops: readonly Operation[],
    targets: readonly TargetName[],
    unknown: ReadonlyMap<TargetName, ReadonlySet<Operation>>,
  ): void {
    const computations = targets.length > 0 ? ops.filter(({ name }) => isComputation(name)) : [];
    this.computations += computations.length;
    this.firstComputation ??= computations[0] && nameSpan(computations[0]);
    for (const target of targets) {
      const tally = this.onTarget.get(target) ?? new Tally();
      this.onTarget.set(target, tally);
      for (const op of computations) if (op.status === "unread" || unknown.get(target)?.has(op)) tally.add(op);
    }
  }

  /** A note for each dialect with ops in no table, and a warning for each target that knows little of the file. */
  findings(settings: Settings): Diagnostic[] {
    const notes = [...byDialect(this.inNoTable)].flatMap(([dialect, entries]) =>
      inputDiagnostic(uncheckedOps, settings, {
        message: `${ofDialect(totalOf(entries), dialect)} in no table, and not checked: ${countsText(countsOf(entries))}`,
        span: entries[0].span,
        notes: entries.some(({ name }) => settings.dialects.op(name)) ? [OF_OTHER_VERSION] : undefined,
        help:
          dialect === NEWER_THAN_SCHEMA
            ? "they use a builtin, a type or an option that is newer than this mlir-lint"
            : "to check them, make a table of their definitions with `mlir-lint dialect import`, and pass it with --dialect",
        subject: { symbol: "", op: entries[0].name, types: "" },
      }),
    );
    const warnings = [...this.onTarget].flatMap(([target, { total, byName }]) => {
      const span = this.firstComputation;
      if (!span || total < FEWEST_FOR_A_WARNING || 2 * total <= this.computations) return [];
      return inputDiagnostic(mostlyUnknown, settings, {
        message: `nothing is known on ${target} of most of this file: ${counted(total, "op")} of ${counted(this.computations, "that computes", "that compute")}`,
        span,
        subject: { symbol: "", op: "", types: target },
        notes: [`they are ${countsText(countsOf(byName.values()))}`],
        help: `do not take this run to mean that the program works on ${target}; docs/targets.md says which ops each target knows`,
      });
    });
    const inPart = [...byDialect(this.undecoded)].flatMap(([dialect, entries]) =>
      inputDiagnostic(undecoded, settings, {
        message: `${ofDialect(totalOf(entries), dialect)} not decoded in full, and not checked: ${countsText(countsOf(entries))}`,
        span: entries[0].span,
        help: "to check them, have the tool that wrote this bytecode print it as text",
        subject: { symbol: "", op: entries[0].name, types: "" },
      }),
    );
    return [...notes, ...inPart, ...warnings];
  }

  /**
   * Leaves one note for each dialect. It comes after the comments are applied, so that one on any of the ops is used.
   * Findings that the user has raised above a note stay as they are.
   */
  withOneNotePerDialect(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const dialectNamedBy = ({ rule, severity, subject }: Diagnostic) =>
      severity === "note" && [unreadOp.id, uncheckedOps.id].includes(rule) ? dialectOf(subject?.op ?? "") : undefined;
    const [unread, inNoTable] = [byDialect(this.unread), byDialect(this.inNoTable)];
    const groups = groupBy(diagnostics, (each) => dialectNamedBy(each) ?? each);
    return [...groups].map(([dialect, group]) => {
      const note = group.find(({ rule }) => rule === unreadOp.id);
      if (typeof dialect !== "string" || !note) return group[0];
      const skipped = unread.get(dialect) ?? [];
      const others = group.some(({ rule }) => rule === uncheckedOps.id) ? inNoTable.get(dialect) : undefined;
      return {
        ...note,
        message: `${ofDialect(totalOf(skipped), dialect)} in an unknown syntax, and not checked: ${countsText(countsOf(skipped))}`,
        notes: others && [`in no table, and not checked either: ${countsText(countsOf(others))}`],
      };
    });
  }
}
