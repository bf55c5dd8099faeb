import { type CodeAction, CodeActionKind, type CodeActionParams, type WorkspaceEdit } from "vscode-languageserver/node";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { disablingEdit } from "../engine/fixes/comment.ts";
import type { Edit } from "../source/edit.ts";
import { shown } from "./diagnostics.ts";
import type { Snapshot } from "./snapshot.ts";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.mlir-lint`;
export const ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL];
const MOST_FINDINGS = 20;

/** No comment covers a finding about a comment, or a fault of the linter's own. */
const canDisable = (diagnostic: Diagnostic): boolean =>
  !isFailure(diagnostic) && !diagnostic.rule.endsWith("-suppression");

/** `versioned` is for an editor that can refuse an edit which was made for an older text. */
export function codeActions(
  snapshot: Snapshot,
  { range, context }: CodeActionParams,
  versioned: boolean,
): CodeAction[] {
  const { document, source, linted } = snapshot;
  const { uri, version } = document;
  const editOf = (made: readonly Edit[]): WorkspaceEdit => {
    const edits = made.map(({ span, text }) => ({ range: snapshot.rangeOf(span), newText: text }));
    return versioned ? { documentChanges: [{ textDocument: { uri, version }, edits }] } : { changes: { [uri]: edits } };
  };
  const isAskedFor = (kind: string) => context.only?.some((asked) => `${kind}.`.startsWith(`${asked}.`));

  const actions: CodeAction[] = [];
  // Fixing all lints the text again, so it is done only when it is asked for by name, as on saving.
  const all = isAskedFor(FIX_ALL) ? snapshot.safeEdits() : [];
  if (all.length > 0) actions.push({ title: "Make all safe fixes", kind: FIX_ALL, edit: editOf(all) });
  if (isAskedFor(CodeActionKind.QuickFix) === false) return actions;

  const [from, to] = [range.start.line, range.end.line + 1].map((line) => document.offsetAt({ line, character: 0 }));
  const onLines = linted.diagnostics.filter(({ span }) => span.end >= (from ?? 0) && span.start < (to ?? 0));
  const disablings = new Map<string, CodeAction>();
  for (const diagnostic of onLines.slice(0, MOST_FINDINGS)) {
    const { rule, span, fix } = diagnostic;
    const common = { kind: CodeActionKind.QuickFix, diagnostics: [shown(snapshot, diagnostic)] };
    if (fix) {
      const isPreferred = fix.safety === "safe";
      const title = `${fix.message.replace(/^./, (first) => first.toUpperCase())}${isPreferred ? "" : " (unsafe)"}`;
      actions.push({ ...common, title, isPreferred, edit: editOf(fix.edits) });
    }
    if (!canDisable(diagnostic)) continue;
    const line = source.lineOf(span.start);
    const edit = editOf([disablingEdit(source, line, rule)]);
    disablings.set(`${line} ${rule}`, { ...common, title: `Disable ${rule} for this line`, edit });
  }
  return [...actions, ...disablings.values()];
}
