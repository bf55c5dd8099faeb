import type { Operation } from "../../ast/operation.ts";
import type { TextFix } from "../../diagnostics/diagnostic.ts";
import type { Change, Fix } from "../../passes/fix.ts";
import { type Edit, inTextOrder } from "../../source/edit.ts";
import type { Span } from "../../source/span.ts";
import { bypassEdits } from "./bypass.ts";
import { convertEdits } from "./convert.ts";
import { declareEdits } from "./declare.ts";
import { type Editor, required, Unfit } from "./editor.ts";
import { attributeEdit } from "./retype.ts";
import { useTypeFix } from "./use-type.ts";

function editsOf(editor: Editor, change: Change): Edit[] {
  switch (change.kind) {
    case "set-attribute": {
      const { op, place } = change.attribute;
      return attributeEdit(editor.text, op.node, required(place.role === "attribute" && place.attribute), change.value);
    }
    case "convert":
      return convertEdits(editor, change);
    case "declare":
      return declareEdits(editor, change);
    case "bypass":
      return bypassEdits(editor, change);
  }
}

/** Undefined where the fix is unfit, or its edits overlap, or one takes in a payload that was cut from the text. */
function attempt(
  { text }: Editor,
  safety: TextFix["safety"],
  make: () => Omit<TextFix, "safety">,
): TextFix | undefined {
  try {
    const fix = make();
    const edits = inTextOrder(fix.edits);
    const isClear = ({ span }: Edit, at: number) =>
      span.start >= (edits[at - 1]?.span.end ?? 0) && text.source.removedBetween(span.start, span.end) === 0;
    return edits.length > 0 && edits.every(isClear) ? { safety, message: fix.message, edits } : undefined;
  } catch (fault) {
    if (fault instanceof Unfit) return undefined;
    throw fault;
  }
}

/** The first of a rule's fixes that can be made. */
export function firstFit(editor: Editor, fixes: Iterable<Fix>): TextFix | undefined {
  for (const fix of fixes) {
    const safety = fix.kind === "set-attribute" ? "safe" : "unsafe";
    const written = attempt(editor, safety, () => ({ message: fix.message, edits: editsOf(editor, fix) }));
    if (written) return written;
  }
  return undefined;
}

export const fixOfUseType = (editor: Editor, user: Operation, use: Span, rejected: ReadonlySet<Operation>) =>
  attempt(editor, "safe", () => useTypeFix(editor, user, use, rejected));
