import type { Operation, Value } from "../ast/operation.ts";
import type { Type } from "../ast/types.ts";

/** With more of one type, the search would cost what it saves. */
const MOST_FORMS = 16;

function haveSameTypes(values: readonly Value[], others: readonly Value[]): boolean {
  if (values.length !== others.length) return false;
  for (let at = 0; at < values.length; at++) if (values[at]?.type !== others[at]?.type) return false;
  return true;
}

const areAlike = (op: Operation, other: Operation): boolean =>
  op.parent === other.parent && haveSameTypes(op.operands, other.operands) && haveSameTypes(op.results, other.results);

/**
 * The wrappers of one unit that have passed every rule, with their terminators. Another in the same block and of the
 * same types differs only in the op that it wraps, which gets its own checks.
 */
export class PassedWrappers {
  private readonly byFirstResult = new Map<Type | undefined, readonly Operation[]>();

  hasOneLike(wrapper: Operation): boolean {
    if (wrapper.status !== "read") return false;
    const forms = this.byFirstResult.get(wrapper.results[0]?.type) ?? [];
    for (let at = 0; at < forms.length; at++) if (areAlike(wrapper, forms[at] as Operation)) return true;
    return false;
  }

  add(wrapper: Operation): void {
    const type = wrapper.results[0]?.type;
    this.byFirstResult.set(type, [wrapper, ...(this.byFirstResult.get(type) ?? [])].slice(0, MOST_FORMS));
  }
}
