import { definingOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { dataTypeOf, isHalf, showType } from "../ast/type-queries.ts";
import { groupBy } from "../collections/group-by.ts";
import { memoize, memoizeOverGraph } from "../collections/memoize.ts";
import { copiedFrom } from "./copies.ts";
import { CASTS, CONSTANTS } from "./op-classes.ts";

/** The operands of one element type. The op's results of that type share the one list, as a node of the search. */
const operandsByType = memoize((op: Operation) => groupBy(op.operands, (operand) => dataTypeOf(operand)?.text));

type Node = Value | Value[];

function sameTypeSources(node: Node): readonly Node[] {
  if (Array.isArray(node)) return node;
  const [copies, op, type] = [copiedFrom(node), definingOp(node), dataTypeOf(node)?.text];
  if (copies.length > 0) return copies.filter((source) => dataTypeOf(source)?.text === type);
  const operands = op && type !== undefined ? operandsByType(op).get(type) : undefined;
  return operands ? [operands] : [];
}

const isConstant = (value: Value): boolean => CONSTANTS.has(definingOp(value)?.name ?? "");

/**
 * The earliest value on the path to this one that has the same element type. A constant is the last choice, since its
 * type usually just matches that of the other operands.
 */
export const typeOriginOf: (value: Value | undefined) => Value | undefined = memoizeOverGraph<Node, Value>(
  sameTypeSources,
  (node, origins) =>
    origins.find((each) => each && !isConstant(each)) ??
    origins.find(Boolean) ??
    (Array.isArray(node) ? undefined : node),
);

const widensHalf = (op: Operation | undefined): boolean =>
  op !== undefined && CASTS.has(op.name) && isHalf(op.operands[0]);

/** The nearest cast from a 16-bit float that any of a value's data has come through since it had its present type. */
export const wideningCastOf = memoizeOverGraph<Node, Operation>(sameTypeSources, (node, casts) => {
  const op = Array.isArray(node) ? undefined : definingOp(node);
  return widensHalf(op) ? op : casts.find(Boolean);
});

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
