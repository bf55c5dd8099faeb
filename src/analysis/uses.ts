import { definingOp, enclosing, rootOf, terminatorOf, walk } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { append } from "../collections/append.ts";
import { memoize } from "../collections/memoize.ts";

/** One operand of one op. */
export interface Use {
  readonly op: Operation;
  readonly operand: number;
}

const usesWithin = memoize((scope: Operation): ReadonlyMap<Value, readonly Use[]> => {
  const uses = new Map<Value, Use[]>();
  walk(scope, (op) => {
    for (const [operand, value] of op.operands.entries()) append(uses, value, { op, operand });
  });
  return uses;
});

/** The function that a value is defined in, or the root for one outside any. */
function scopeOf({ owner }: Value): Operation | undefined {
  const around = (owner?.kind === "operation" ? owner.parent : owner)?.parent.parent;
  if (!around || around.name === "func.func") return around;
  return enclosing(around, "func.func") ?? rootOf(around);
}

/** The direct uses of a value, in the order of the text. A function is indexed when it is first asked about. */
export function usesOf(value: Value): readonly Use[] {
  const wrapper = definingOp(value)?.wrappedBy;
  const terminator = wrapper && terminatorOf(wrapper);
  if (terminator) return [{ op: terminator, operand: value.index }];
  const scope = scopeOf(value);
  return (scope && usesWithin(scope).get(value)) ?? [];
}
