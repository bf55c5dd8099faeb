// A faulty type is one mistake however many ops pass it along, so it is reported on the first value that has it.

import { signatureOf, symbolName } from "../../../ast/navigation.ts";
import type { Module, Operation } from "../../../ast/operation.ts";
import { quantizedElementOf } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { append } from "../../../collections/append.ts";
import { memoize } from "../../../collections/memoize.ts";
import { describeValue, partAt, type Side } from "../../../dialects/bind.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import type { Place } from "../../rule.ts";

/** An operand or a result of an op, or of a function's signature. */
export interface Holder {
  readonly op: Operation;
  readonly side: Side;
  readonly index: number;
  readonly type: Type;
}

const isFunction = (op: Operation): boolean => op.name === "func.func";

/** By the text of each quantized element type: the ops that have it in order, and then the functions. */
export const holdersByElement = memoize((module: Module): ReadonlyMap<string, readonly Holder[]> => {
  const holders = new Map<string, Holder[]>();
  const add = (op: Operation, side: Side, index: number, type: Type) => {
    const element = quantizedElementOf(type);
    if (element) append(holders, element.text, { op, side, index, type });
  };
  const functions: Operation[] = [];
  for (const op of module.ops) {
    if (op.status !== "read") continue;
    if (isFunction(op)) functions.push(op);
    for (const [index, { type }] of op.operands.entries()) add(op, "operand", index, type);
    for (const [index, { type }] of op.results.entries()) add(op, "result", index, type);
  }
  for (const op of functions) {
    const { inputs = [], results = [] } = signatureOf(op) ?? {};
    for (const [index, type] of inputs.entries()) add(op, "operand", index, type);
    for (const [index, type] of results.entries()) add(op, "result", index, type);
  }
  return holders;
});

export function placeOf({ op, side, index }: Holder): Place {
  if (isFunction(op)) return { op };
  return { op, part: partAt(side, index) };
}

export function nameOf({ op, side, index }: Holder, dialects: Dialects): string {
  if (isFunction(op)) return `${side === "operand" ? "argument" : "result"} #${index} of @${symbolName(op) ?? ""}`;
  return `${describeValue(op, dialects.op(op.name), side, index)} of ${op.name}`;
}
