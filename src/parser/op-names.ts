import { slipSearch } from "../diagnostics/slips.ts";

/** Maps op names without a dialect, and names from MLIR before 2022, to their current names. */
const TODAYS_NAMES = new Map(
  Object.entries({
    module: "builtin.module",
    unrealized_conversion_cast: "builtin.unrealized_conversion_cast",
    func: "func.func",
    "builtin.func": "func.func",
    return: "func.return",
    "std.return": "func.return",
    call: "func.call",
    "std.call": "func.call",
    call_indirect: "func.call_indirect",
    "std.call_indirect": "func.call_indirect",
    br: "cf.br",
    "std.br": "cf.br",
    cond_br: "cf.cond_br",
    "std.cond_br": "cf.cond_br",
  }),
);

/** The ops that are printed without their dialect, and that a name may be a slip for. */
export const bareOpSlips = slipSearch(["module", "return", "call", "call_indirect", "unrealized_conversion_cast"]);

/** Ops of the former standard dialect that have no result, and so nothing else that marks them as ops. */
const OLD_STATEMENTS = new Set(["assert", "dealloc", "store", "prefetch", "tensor_store", "assume_alignment"]);

export const isOldStatement = (word: string): boolean => OLD_STATEMENTS.has(word);

/** Directly inside these ops, a name without a dialect is one of shape's. */
const SHAPE_SCOPES = new Set(["shape.func", "shape.function_library"]);

/** The full name of an op in custom form. The former `constant` made both numbers and function values. */
export function customOpName(word: string, symbolFollows: boolean, parent: string): string {
  if (SHAPE_SCOPES.has(parent) && !word.includes(".")) return `shape.${word}`;
  if (word === "constant" || word === "std.constant") return symbolFollows ? "func.constant" : "arith.constant";
  return TODAYS_NAMES.get(word) ?? word;
}

/** The former generic `func` had other attributes, so it stays unknown. */
export const genericOpName = (name: string): string =>
  (name.startsWith("std.") || name === "module" ? TODAYS_NAMES.get(name) : undefined) ?? name;
