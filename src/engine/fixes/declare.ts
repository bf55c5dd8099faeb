import { referrersOf } from "../../analysis/calls.ts";
import { parentOp, signatureOf, typesOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { elementOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { Declare } from "../../passes/fix.ts";
import type { Edit } from "../../source/edit.ts";
import { type Editor, required } from "./editor.ts";
import { replacements } from "./retype.ts";

/**
 * Corrects the shapes in a function's result types, unless something in the module calls it. Their element types stay,
 * since a cast before the return can give those.
 */
function functionEdits(
  { text }: Editor,
  func: Operation,
  returned: readonly Type[],
  value: Value,
  user: Operation,
): Edit[] {
  const layout = text.layouts.of(func);
  const written = required(signatureOf({ ...func, attributes: layout.attributes })).results;
  const wanted = written.map((type, at) => (user.operands[at] === value ? (returned[at] ?? type) : type));
  for (const [at, type] of wanted.entries()) {
    const promised = written[at] ?? type;
    if (!typesDiffer(promised, type)) continue;
    required(!typesDiffer(elementOf(promised), elementOf(type)) && layout.spanOf(promised) !== undefined);
    required(referrersOf(func).length === 0 && func.regions[0]?.blocks.length === 1);
  }
  return replacements(text, layout, written, wanted).edits;
}

function userEdits(editor: Editor, user: Operation, value: Value, type: Type): Edit[] {
  const operands = user.operands.map((operand) => (operand === value ? type : operand.type));
  const signature = { operands, results: typesOf(user.results) };
  const around = required(parentOp(user));
  if (user.name === "func.return") {
    return [...editor.retype(user, signature), ...functionEdits(editor, around, operands, value, user)];
  }
  if (!editor.dialects.op(user.name)?.traits.includes("IsTerminator")) return editor.retypeValid(user, signature);
  // What any other terminator passes on has its type fixed by the op around it, so it must have the type already.
  required(editor.retype(user, signature).length === 0 && user.status === "faulty");
  return [];
}

export function declareEdits(editor: Editor, { result, type }: Declare): Edit[] {
  const op = result.op.node;
  const index = result.op.results.indexOf(result);
  const value = required(editor.text.statementOf(op).results[index]);
  const own = editor.retypeValid(op, {
    operands: typesOf(op.operands),
    results: typesOf(op.results).with(index, type),
  });
  return own.concat(editor.usersOf(value).flatMap((user) => userEdits(editor, user, value, type)));
}
