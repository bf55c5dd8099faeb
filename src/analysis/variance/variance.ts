// How a value differs between devices.
import type { Operation, Value } from "../../ast/operation.ts";
import type { Factors } from "./devices.ts";

/** Where a value began to vary along some factors: an input, a device id, or the result of a collective. */
export interface Origin {
  readonly factors: Factors;
  readonly value: Value;
}

export interface Variance {
  readonly varies: Factors;
  /** Along these nothing is known, and so nothing is reported. They are never among those that vary. */
  readonly unknown: Factors;
  /** Along these it came from another device. With the device's own value it may add up to the same everywhere. */
  readonly shifted: Factors;
  /** Along these only some of its elements vary, so a slice of it may not. */
  readonly partly: Factors;
  readonly origins: readonly Origin[];
  /** For an integer that is computed from device ids and constants, its value on each device, or one for all. */
  readonly table?: readonly number[];
  /** It is the sum over these factors, as that collective made it. */
  readonly sum?: { readonly factors: Factors; readonly by: Operation };
}

export const SAME: Variance = { varies: 0, unknown: 0, shifted: 0, partly: 0, origins: [] };

export const varying = (factors: Factors, value: Value | undefined): Variance =>
  factors && value ? { ...SAME, varies: factors, origins: [{ factors, value }] } : SAME;

export const originAlong = ({ origins }: Variance, factors: Factors): Value | undefined =>
  origins.find((origin) => origin.factors & factors)?.value;

/** The same variance, but for these factors, along which it is now the same or else `unknown`. */
export function settled(variance: Variance, factors: Factors, unknown: Factors = 0): Variance {
  const keep = ~(factors | unknown);
  return {
    varies: variance.varies & keep,
    unknown: (variance.unknown & keep) | unknown,
    shifted: variance.shifted & keep,
    partly: variance.partly & keep,
    origins: variance.origins.flatMap(({ factors, value }) =>
      factors & keep ? { factors: factors & keep, value } : [],
    ),
  };
}

/** The variance of a value that is computed from both. */
export function combined(a: Variance, b: Variance): Variance {
  const mayCancel = (a.shifted & b.varies) | (b.shifted & a.varies);
  const [unknown, added] = [a.unknown | b.unknown | mayCancel, b.varies & ~a.varies];
  const partly = a.partly | b.partly;
  if (unknown === a.unknown && added === 0 && partly === a.partly && !a.table && !a.sum) return a;
  const origins = [...a.origins, ...settled(b, ~added).origins];
  return settled({ varies: a.varies | b.varies, unknown, shifted: a.shifted | b.shifted, partly, origins }, 0, unknown);
}
