import { usesOf } from "../../analysis/uses.ts";
import { typesOf } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { sameType } from "../../ast/type-queries.ts";
import type { Bypass } from "../../passes/fix.ts";
import type { Edit } from "../../source/edit.ts";
import { deletion } from "../../source/line-edits.ts";
import { type Editor, required } from "./editor.ts";

/** An island may also order other ops, through its control inputs or its control result. */
const onlyGivesValue = (statement: Operation, op: Operation): boolean =>
  statement === op ||
  (statement.operands.length === 0 && statement.results.slice(1).every((each) => usesOf(each).length === 0));

export function bypassEdits(editor: Editor, bypass: Bypass): Edit[] {
  const [first, second] = [bypass.first, bypass.second.node];
  const { text } = editor;
  const [firstStatement, secondStatement] = [text.statementOf(first), text.statementOf(second)];
  const source = required(first.operands[0]);
  const between = required(firstStatement.results[0]);
  const result = required(secondStatement.results[0]);
  required(second.operands[0] === between && source.name !== "");

  const isNeedless = sameType(source.type, result.type) && onlyGivesValue(secondStatement, second);
  const edits = isNeedless
    ? [deletion(text.source, secondStatement), ...editor.renameUses(result, source.name)]
    : [
        editor.renameOperand(second, 0, source.name),
        ...editor.retypeValid(second, { operands: [source.type], results: typesOf(second.results) }),
      ];
  const isUnused = usesOf(between).length === 1 && onlyGivesValue(firstStatement, first);
  return isUnused ? [deletion(text.source, firstStatement), ...edits] : edits;
}
