// A faulty type is one mistake however many ops pass it along, so it is reported on its first use.

import { dialectOf, signatureOf, symbolName } from "../../../ast/navigation.ts";
import type { Module, Operation } from "../../../ast/operation.ts";
import { isValidQuantized } from "../../../ast/quantized-limits.ts";
import { quantizedElementOf } from "../../../ast/type-queries.ts";
import type { QuantizedType, Type } from "../../../ast/types.ts";
import { append } from "../../../collections/append.ts";
import { memoize } from "../../../collections/memoize.ts";
import type { Side } from "../../../dialects/bind.ts";
import type { Place } from "../../finding.ts";
import type { RuleContext } from "../../rule.ts";

/** An operand or a result of an op, or of a function's signature. */
export interface TypeUse {
  readonly op: Operation;
  readonly side: Side;
  readonly index: number;
  readonly type: Type;
}

/** The valid quantized types of a module, each once however it is written. */
export const validTypesOf = ({ quantizedTypes }: Module): QuantizedType[] =>
  [...new Map(quantizedTypes.map(({ type }) => [type.text, type])).values()].filter(isValidQuantized);

const usesByElement = memoize((module: Module) => {
  const uses = new Map<string, TypeUse[]>();
  const add = (op: Operation, side: Side, index: number, type: Type) => {
    const element = quantizedElementOf(type);
    if (element) append(uses, element.text, { op, side, index, type });
  };
  const ops = module.ops.filter(({ status }) => status === "read");
  for (const op of ops) {
    for (const [index, { type }] of op.operands.entries()) add(op, "operand", index, type);
    for (const [index, { type }] of op.results.entries()) add(op, "result", index, type);
  }
  for (const op of ops.filter(({ name }) => name === "func.func")) {
    const { inputs = [], results = [] } = signatureOf(op) ?? {};
    for (const [index, type] of inputs.entries()) add(op, "operand", index, type);
    for (const [index, type] of results.entries()) add(op, "result", index, type);
  }
  return uses;
});

/** The uses by ops come first, and then those by functions. This walks the module, so ask only for a suspect type. */
export const usesOfType = (module: Module, element: QuantizedType) => usesByElement(module).get(element.text) ?? [];

export const usedBy = (uses: readonly TypeUse[], ...dialects: string[]): boolean =>
  uses.some(({ op }) => dialects.includes(dialectOf(op.name)));

/** Where a use is, and what a message calls it. */
export function locateUse({ op, side, index }: TypeUse, context: RuleContext): { at: Place; name: string } {
  if (op.name === "func.func")
    return { at: op, name: `${side === "operand" ? "argument" : "result"} #${index} of @${symbolName(op) ?? ""}` };
  const at = context.viewOf(op)[side](index);
  return { at, name: `${at.name} of ${op.name}` };
}
