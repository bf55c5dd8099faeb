import { dialectOf } from "../ast/navigation.ts";
import { groupBy } from "../collections/group-by.ts";
import { cached } from "../collections/memoize.ts";
import { builtinTable } from "../tables/read-table.ts";
import { factsOf, type StoredTable } from "./stored-table.ts";
import type { OpFacts } from "./table.ts";

/** The ops that one run knows: the built-in tables and the user's own. */
export interface Dialects {
  /** The dialects that have a table. */
  readonly names: readonly string[];
  /** Undefined for an op that is in no table. The same object each time, so it can key a cache. */
  op(name: string): OpFacts | undefined;
  /** The full names of a dialect's ops, sorted. Empty for a dialect that has no table. */
  opNames(dialect: string): readonly string[];
}

/** Those of MLIR's own dialects whose ops change from one LLVM release to the next. */
export const UNSTABLE_DIALECTS: readonly string[] = [
  ...["affine", "bufferization", "complex", "index", "linalg", "math", "memref", "ml_program"],
  ...["mpi", "scf", "shape", "shard", "tensor", "tosa", "ub", "vector"],
];

export const BUILTIN_DIALECTS: readonly string[] = [
  ...["arith", "builtin", "cf", "func", "quant", "quantfork", "quantization"],
  ...["tf", "tf_device", "tf_executor", "tf_saved_model", "tfl"],
  ...["chlo", "mhlo", "sdy", "stablehlo"],
  ...UNSTABLE_DIALECTS,
];

const tableOf = (dialect: string): StoredTable | undefined =>
  BUILTIN_DIALECTS.includes(dialect) ? builtinTable(`generated/dialects/${dialect}`) : undefined;

export const builtinDialects: Dialects = {
  names: BUILTIN_DIALECTS,
  op: cached((name) => {
    const table = tableOf(dialectOf(name));
    return table && factsOf(table, name);
  }),
  opNames: cached((dialect) => Object.keys(tableOf(dialect)?.ops ?? {})),
};

/** Adds a user's table. Its ops replace those of the same name. */
export function withTable(base: Dialects, table: StoredTable): Dialects {
  return {
    names: [...new Set([...base.names, ...Object.keys(table.ops).map(dialectOf)])],
    op: cached((name) => factsOf(table, name) ?? base.op(name)),
    opNames: cached((dialect) => {
      const added = Object.keys(table.ops).filter((name) => dialectOf(name) === dialect);
      return [...new Set([...base.opNames(dialect), ...added])].sort();
    }),
  };
}

/** The ops that upstream's usual verifiers know: what `--preset verifier` checks. */
export function withoutExtensions(base: Dialects): Dialects {
  const op = (name: string) => (base.op(name)?.extension ? undefined : base.op(name));
  return { names: base.names, op: cached(op), opNames: cached((dialect) => base.opNames(dialect).filter(op)) };
}

/** The upstream versions of the built-in tables, one line for each. */
export function tableVersions(): string[] {
  const dialects = groupBy(BUILTIN_DIALECTS, (dialect) => tableOf(dialect)?.upstream ?? "unknown");
  return [...dialects].map(([upstream, names]) => `${names.join(", ")}: ${upstream}`);
}
