import type { Module } from "../../../ast/operation.ts";
import type { QuantizedType } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
import type { Remark } from "../../rule.ts";

/** Only aliases stand before the first op. */
const aliasedSpans = memoize(({ ops, quantizedTypes }: Module) => {
  const aliased = quantizedTypes.filter(({ span }) => span.end <= (ops[0]?.start ?? 0));
  return new Map(aliased.map(({ type, span }) => [type.text, span]));
});

/** Points at the alias that spells a type, where the op does not show its parameters. `what` is such as "the bias scale". */
export function aliasRemark(module: Module, type: QuantizedType | undefined, what: string): Remark[] {
  const span = type && aliasedSpans(module).get(type.text);
  return span ? [{ span, message: `${what} is set here` }] : [];
}
