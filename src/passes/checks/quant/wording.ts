import type { Module } from "../../../ast/operation.ts";
import type { QuantizedType } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
import { showReal } from "../../../diagnostics/real-numbers.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { RelatedPlace } from "../../finding.ts";

/** Names one of several scales or zero points, and is empty for a lone one. */
export const ofChannel = (channel: number, count: number): string => (count > 1 ? ` of channel ${channel}` : "");

export const REFUSED = "the TFLite interpreter refuses this op";

/** A type that is written before the first op is the definition of an alias. */
const aliasSpans = memoize(({ ops, quantizedTypes }: Module) => {
  const aliased = quantizedTypes.filter(({ span }) => span.end <= (ops[0]?.start ?? 0));
  return new Map(aliased.map(({ type, span }) => [type.text, span]));
});

/** Points at a type's alias, since the op then does not show the parameters. `what` is such as "the bias scale". */
export function setInAlias(module: Module, type: QuantizedType | undefined, what: string): RelatedPlace[] {
  const at = type && aliasSpans(module).get(type.text);
  return at ? [{ at, message: `${what} is set here` }] : [];
}

export const ABORTS = "the TFLite interpreter aborts the process when it prepares this op";

/** The place and message of a finding on a result scale that a kernel cannot reach from that of an operand. */
export const resultScaleTooSmall = (op: OpView, scale: number, least: number, operandScale: number) => ({
  at: op.result(),
  message: `result scale of ${op.name} is ${showReal(scale, 3)}, but must be above ${showReal(least, 3)} with an operand of scale ${showReal(operandScale, 3)}`,
});
