import { definingOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { dataTypeOf, showType } from "../ast/type-queries.ts";
import { memoizeOverGraph } from "../collections/memoize.ts";
import { copiedFrom } from "./copies.ts";
import { CASTS, CONSTANTS } from "./op-classes.ts";

function sameTypeSources(value: Value): readonly Value[] {
  const copies = copiedFrom(value);
  const type = dataTypeOf(value)?.text;
  const sources = copies.length > 0 ? copies : (definingOp(value)?.operands ?? []);
  return sources.filter((source) => dataTypeOf(source)?.text === type);
}

const isConstant = (value: Value): boolean => CONSTANTS.has(definingOp(value)?.name ?? "");

/**
 * The earliest value on the path to this one that has the same element type. A constant is the last choice, since its
 * type usually just matches that of the other operands.
 */
export const typeOriginOf = memoizeOverGraph<Value, Value>(
  sameTypeSources,
  (value, origins) => origins.find((each) => each && !isConstant(each)) ?? origins.find(Boolean) ?? value,
);

interface TypeCause {
  readonly at: Operation | Value;
  readonly message: string;
}

/** The cast, the argument or else the op that first gave a value's data its element type, as a finding's `cause`. */
export function typeCauseOf(value: Value | undefined): TypeCause | undefined {
  const element = dataTypeOf(value);
  const origin = element && typeOriginOf(value);
  if (!origin?.owner || !element) return undefined;
  const type = showType(element);
  const op = definingOp(origin);
  if (!op) return { at: origin, message: `${type} comes in through this argument` };
  const from = CASTS.has(op.name) ? dataTypeOf(op.operands[0]) : undefined;
  return { at: op, message: `${type} comes from this ${from ? `cast from ${showType(from)}` : op.name}` };
}
