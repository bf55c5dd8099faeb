// The parser reports the first use that spells another type than its value has, and stays silent on what follows.
import { usesOf } from "../../analysis/uses.ts";
import { parentOp, signatureOf, typesOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { listsDiffer, typesDiffer } from "../../ast/type-difference.ts";
import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { Edit } from "../../source/edit.ts";
import type { Span } from "../../source/span.ts";
import { type Editor, required } from "./editor.ts";

/** A result that shares its written type with an operand follows it, if all of its own uses already expect that. */
function resultTypesOf({ text: { layouts } }: Editor, op: Operation): Type[] {
  const { operandTypes, resultTypes } = layouts.of(op);
  return op.results.map((result, at) => {
    const shared = op.operands[operandTypes.indexOf(resultTypes[at] as Type)]?.type;
    const expects = (type: Type) =>
      usesOf(result).every((use) => layouts.of(use.op).operandTypes[use.operand]?.text === type.text);
    return shared && typesDiffer(shared, result.type) && expects(shared) ? shared : result.type;
  });
}

/**
 * Has every use of the value at `use` spell the type of its definition. `rejected` are the ops with an error of their
 * own: where one of them defines the value, the definition may be what is wrong.
 */
export function useTypeFix(editor: Editor, user: Operation, use: Span, rejected: ReadonlySet<Operation>) {
  const { layouts } = editor.text;
  editor.visit(user);
  const misused = required(user.operands[layouts.of(user).operands.findIndex(({ start }) => start === use.start)]);
  const edits: Edit[][] = [];
  const respelled = new Set<Operation>();
  const values = new Set<Value>([misused]);
  const isTrusted = ({ owner }: Value) =>
    owner?.kind === "block" || (owner && (respelled.has(owner) || (owner.status === "read" && !rejected.has(owner))));

  for (const value of values) {
    for (const { op, operand } of usesOf(value)) {
      if (op.status !== "faulty" || respelled.has(op)) continue;
      const { operandTypes } = layouts.of(op);
      if (!typesDiffer(operandTypes[operand] ?? value.type, value.type)) continue;
      const misspelt = op.operands.filter(({ type }, at) => typesDiffer(operandTypes[at] ?? type, type));
      required(misspelt.every(isTrusted));
      const signature = { operands: typesOf(op.operands), results: resultTypesOf(editor, op) };
      const func = op.name === "func.return" ? parentOp(op) : undefined;
      required(!func || !listsDiffer(signatureOf(func)?.results ?? [], signature.operands));
      edits.push(editor.retypeValid(op, signature));
      respelled.add(op);
      const { results } = editor.text.statementOf(op);
      const unchanged = results.filter(({ type }, at) => type === signature.results[at]);
      for (const each of [...misspelt, ...unchanged]) values.add(each);
    }
  }
  return { message: `use ${misused.name} as ${showType(misused.type)}`, edits: edits.flat() };
}
