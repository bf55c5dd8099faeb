import type { Attribute } from "../ast/attributes.ts";
import { entryBlock, isUndecoded, parentOp, symbolName } from "../ast/navigation.ts";
import type { Module, Operation } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";
import type { Dialects } from "../dialects/dialects.ts";

/** The first op of each symbol name directly inside a module. */
export const symbolTable = memoize((module: Operation): ReadonlyMap<string, Operation> => {
  const symbols = new Map<string, Operation>();
  for (const op of entryBlock(module)?.ops ?? []) {
    const name = symbolName(op);
    if (name !== undefined && !symbols.has(name)) symbols.set(name, op);
  }
  return symbols;
});

/** The nearest module, or a nearer op that holds the name: other dialects have modules too, such as gpu.module. */
function symbolScope(user: Operation, name: string): Operation | undefined {
  let around = parentOp(user);
  while (around && around.name !== "builtin.module") {
    if (around.name !== "func.func" && symbolTable(around).has(name)) break;
    around = parentOp(around);
  }
  return around;
}

/** The op that a symbol reference on `user` names. */
export function resolveSymbol(user: Operation, reference: Attribute | undefined): Operation | undefined {
  if (reference?.kind !== "symbol") return undefined;
  let found = symbolScope(user, reference.path[0] ?? "");
  for (const name of reference.path) found = found && symbolTable(found).get(name);
  return found;
}

/** The function that a symbol reference names, if it was read. */
export function resolveFunction(user: Operation, reference: Attribute | undefined): Operation | undefined {
  const found = resolveSymbol(user, reference);
  return found?.name === "func.func" && found.status === "read" ? found : undefined;
}

const hasDamagedOp = memoize((module: Operation): boolean =>
  (entryBlock(module)?.ops ?? []).some(
    (op) => (op.status !== "read" || isUndecoded(op)) && symbolName(op) === undefined,
  ),
);

/**
 * Whether a reference certainly names nothing. It is not certain where a log shows a function without its module,
 * where a skipped op may be the symbol, or inside an unknown op, which may have symbols of its own.
 */
export function isUndefinedSymbol(
  user: Operation,
  reference: Attribute | undefined,
  module: Module,
  dialects: Dialects,
): boolean {
  if (reference?.kind !== "symbol" || reference.path.length > 1) return false;
  if (resolveSymbol(user, reference)) return false;
  let around = parentOp(user);
  while (around && around.name !== "builtin.module" && dialects.op(around.name)) around = parentOp(around);
  if (around?.name !== "builtin.module") return false;
  return (around === module.root ? !module.fragment : around.status === "read") && !hasDamagedOp(around);
}
