import type { Attribute, Attributes } from "../ast/attributes.ts";
import { rootOf, walk } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { append } from "../collections/append.ts";
import { memoize } from "../collections/memoize.ts";
import { CALLS } from "./op-classes.ts";
import { resolveFunction } from "./symbols.ts";

function referencesIn(attribute: Attribute | undefined): readonly Attribute[] {
  if (attribute?.kind === "symbol") return [attribute];
  return attribute?.kind === "array" ? attribute.items.filter((item) => item.kind === "symbol") : [];
}

/** The functions that a call, a branch or a loop runs. One that cannot be found is undefined. */
export const calleesOf = memoize((op: Operation): readonly (Operation | undefined)[] => {
  const attributes = CALLS.get(op.name)?.callees ?? [];
  return attributes.flatMap((name) => referencesIn(op.attributes.get(name)).map((each) => resolveFunction(op, each)));
});

/** The operand of a call that becomes its callee's argument of this index. */
export const argumentAt = (call: Operation, index: number): Value | undefined =>
  call.operands[index + (CALLS.get(call.name)?.firstArgument ?? 0)];

const NO_FUNCTIONS: readonly Operation[] = [];
const referencesOf = memoize((attributes: Attributes) => [...attributes.values()].flatMap(referencesIn));

/** The functions that any of an op's attributes name. */
export function functionsNamedBy(op: Operation): readonly Operation[] {
  const references = referencesOf(op.attributes);
  return references.length === 0 ? NO_FUNCTIONS : references.flatMap((each) => resolveFunction(op, each) ?? []);
}

const referrersWithin = memoize((root: Operation): ReadonlyMap<Operation, readonly Operation[]> => {
  const referrers = new Map<Operation, Operation[]>();
  walk(root, (op) => {
    for (const func of functionsNamedBy(op)) append(referrers, func, op);
  });
  return referrers;
});

/** Every op that refers to this function, in source order: calls, and also ops such as a reduction or a dataset. */
export const referrersOf = (func: Operation): readonly Operation[] => referrersWithin(rootOf(func)).get(func) ?? [];

/**
 * The calls, branches and loops that run a function. Undefined if another kind of op refers to it, since that op could
 * pass it any arguments.
 */
export const callersOf = memoize((func: Operation): readonly Operation[] | undefined => {
  const referrers = referrersOf(func);
  return referrers.every((op) => CALLS.has(op.name) && op.status === "read") ? referrers : undefined;
});
