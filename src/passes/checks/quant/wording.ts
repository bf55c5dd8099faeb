import type { Module } from "../../../ast/operation.ts";
import type { QuantizedType } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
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
