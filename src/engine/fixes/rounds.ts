// Makes the fixes of one text, round by round, since mending one finding may uncover the next.
import { append } from "../../collections/append.ts";
import type { Coverage } from "../../diagnostics/coverage.ts";
import type { Diagnostic, TextFix } from "../../diagnostics/diagnostic.ts";
import { unusedSuppression } from "../../passes/input/unused-suppression.ts";
import { composed, type Edit, inTextOrder, shifted } from "../../source/edit.ts";
import type { SourceText } from "../../source/source-text.ts";

/** Each round lints the whole text, so a short text may have more of them. */
const ROUNDS = { least: 50, most: 1000, characters: 20_000_000 };
/** How often one round may lint again, in its search for fixes that add no error. */
const MOST_TRIES = 24;

export interface Linted {
  readonly source: SourceText;
  readonly diagnostics: readonly Diagnostic[];
  readonly coverage: Coverage;
}

type Lint = (source: SourceText) => Omit<Linted, "source">;

export interface Fixed extends Linted {
  /** From the first text to `source`. */
  readonly edits: readonly Edit[];
  readonly applied: number;
  /** The fixes that are left, because each would add an error. */
  readonly undone: number;
  /** The rounds ran out while there were still fixes to make. */
  readonly isUnfinished: boolean;
}

type Fixable = Diagnostic & { readonly fix: TextFix };

/** Of two fixes whose edits touch, the later waits for the next round. */
function withoutConflicts(fixable: readonly Fixable[]): Fixable[] {
  const edits = fixable.flatMap((owner) => owner.fix.edits.map(({ span }) => ({ owner, ...span })));
  const waiting = new Set<Fixable>();
  let last: (typeof edits)[number] | undefined;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (waiting.has(edit.owner)) continue;
    if (last && last.owner !== edit.owner && !waiting.has(last.owner) && edit.start <= last.end)
      waiting.add(edit.owner);
    else last = edit;
  }
  return fixable.filter((each) => !waiting.has(each));
}

const errorsIn = (diagnostics: readonly Diagnostic[]) => diagnostics.filter(({ severity }) => severity === "error");

/** The errors after the edits that no error of the same rule, on the same line, accounts for. */
function addedErrors(before: Linted, edits: readonly Edit[], after: Linted): Diagnostic[] {
  const keyOf = (rule: string, offset: number) => `${rule} ${after.source.lineOf(offset)}`;
  const known = new Map<string, Diagnostic[]>();
  const errors = errorsIn(before.diagnostics);
  const starts = shifted(
    errors.map(({ span }) => span.start),
    edits,
  );
  for (const [at, error] of errors.entries()) append(known, keyOf(error.rule, starts[at] ?? 0), error);
  return errorsIn(after.diagnostics).filter(({ rule, span }) => !known.get(keyOf(rule, span.start))?.pop());
}

/** The fixes that touch no line that one of the errors points to. */
function unblamed(
  errors: readonly Diagnostic[],
  chosen: readonly Fixable[],
  edits: readonly Edit[],
  source: SourceText,
) {
  const places = errors.flatMap(({ span, related = [] }) => [span, ...related.map((label) => label.span)]);
  const lines = new Set(places.map(({ start }) => source.lineOf(start)));
  const starts = shifted(
    edits.map(({ span }) => span.start),
    edits,
  );
  const blamed = new Set(edits.filter((_, at) => lines.has(source.lineOf(starts[at] ?? 0))));
  return chosen.filter(({ fix }) => !fix.edits.some((edit) => blamed.has(edit)));
}

/**
 * Makes a group of the fixes that adds no error. It tries all, then those away from the new errors, then halves.
 * The search depends on the text alone, so a second run gives up on the same fixes.
 */
function round(before: Linted, fixable: readonly Fixable[], lint: Lint) {
  const untried = fixable.length > 0 ? [fixable] : [];
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const group = untried.shift();
    if (!group) break;
    const chosen = withoutConflicts(group);
    const edits = inTextOrder(chosen.flatMap(({ fix }) => fix.edits));
    const source = before.source.edited(edits);
    const after = { source, ...lint(source) };
    const added = addedErrors(before, edits, after);
    if (added.length === 0) return { after, edits, applied: chosen.length };
    const clear = unblamed(added, chosen, edits, source);
    if (clear.length > 0 && clear.length < chosen.length) untried.unshift(clear);
    const half = Math.ceil(group.length / 2);
    if (group.length > 1) untried.push(group.slice(0, half), group.slice(half));
  }
  return undefined;
}

/** Makes the safe fixes, or all, until none is left. A round that adds an error is undone. */
export function fixSource(first: Linted, lint: Lint, unsafeToo: boolean): Fixed {
  const isWanted = (each: Diagnostic): each is Fixable =>
    each.fix !== undefined && (unsafeToo || each.fix.safety === "safe");
  const mostRounds = Math.min(ROUNDS.most, Math.max(ROUNDS.least, ROUNDS.characters / first.source.text.length));
  let [current, edits, applied]: [Linted, Edit[], number] = [first, [], 0];
  for (let rounds = 0; rounds < mostRounds; rounds++) {
    const fixable = current.diagnostics.filter(isWanted);
    const ofCode = fixable.filter(({ rule }) => rule !== unusedSuppression.id);
    const ofComments = fixable.filter(({ rule }) => rule === unusedSuppression.id);
    // Comments go last: one may be needed again once a misspelt op is checked.
    const made = round(current, ofCode, lint) ?? round(current, ofComments, lint);
    if (!made) {
      const diagnostics = current.diagnostics.map((each: Diagnostic) =>
        isWanted(each) ? { ...each, fix: undefined } : each,
      );
      return { ...current, diagnostics, edits, applied, undone: fixable.length, isUnfinished: false };
    }
    edits = composed(edits, current.source.text, made.edits);
    applied += made.applied;
    current = made.after;
  }
  return { ...current, edits, applied, undone: 0, isUnfinished: current.diagnostics.some(isWanted) };
}
