import type { Attribute, ElementsAttribute } from "../ast/attributes.ts";
import { elementValues, expandedSplat } from "../ast/elements.ts";
import { floatFormat, roundToFormat } from "../ast/float-formats.ts";
import { storageRange } from "../ast/make-type.ts";
import { definingOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { dataTypeOf, elementCount, elementOf } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { memoize, memoizeOverGraph, memoizePairs } from "../collections/memoize.ts";
import { insideWrapper, isComputed } from "./copies.ts";
import { beforeCasts, numberSourcesOf } from "./flow.ts";
import { CASTS, CONSTANTS, REARRANGEMENTS } from "./op-classes.ts";

export interface Constant {
  /** The constant op. If several callers pass equal constants, it is that of the first caller. */
  readonly op: Operation;
  /** What the value holds, after every rounding and cast on the way. A splat has just one. */
  readonly values: readonly number[];
  /** False after a broadcast or a transpose: `values` then tells which numbers occur, but not where. */
  readonly inOrder: boolean;
}

/** A longer payload of floats holds weights. Decoding those would cost far more than all the rules. */
const LONGEST_FLOAT_PAYLOAD = 1 << 16;

const decoded = memoize((attribute: ElementsAttribute) => {
  const { content, type } = attribute;
  const isWeights = content.form === "hex" && content.bytes > LONGEST_FLOAT_PAYLOAD && elementOf(type).kind === "float";
  return isWeights ? undefined : elementValues(attribute)?.map(({ value }) => value);
});

/** The numbers of a `value` attribute as written, before they are rounded to its type. */
export function writtenValues(attribute: Attribute | undefined): readonly number[] | undefined {
  if (attribute?.kind === "integer" || attribute?.kind === "float") return [Number(attribute.value)];
  return attribute?.kind === "elements" ? decoded(attribute) : undefined;
}

/** Undefined where the outcome depends on the platform, or the type is one whose rounding is not known. */
function convert(values: readonly number[], to: Type): readonly number[] | undefined {
  const format = floatFormat(to);
  if (format) return values.map((value) => roundToFormat(value, format));
  if (to.kind === "index") return values;
  if (to.kind !== "integer") return undefined;
  if (to.width === 1) return values.map((value) => Number(value !== 0));
  const { min, max } = storageRange(to.signedness !== "unsigned", to.width);
  const whole = values.map(Math.trunc);
  return whole.every((value) => value >= min && value <= max) ? whole : undefined;
}

/** One constant may have many casts and many uses, so its numbers are gone through once. */
const convertedOnce = memoizePairs(convert);
const commonValue = memoize((values: readonly number[]) =>
  values.every((each) => Object.is(each, values[0])) ? values[0] : undefined,
);

const converted = (values: readonly number[], to: Type | undefined) =>
  to && (values.length > 1 ? convertedOnce : convert)(values, to);

const sameNumbers = (a: readonly number[], b: readonly number[]): boolean =>
  a === b || (a.length === b.length && a.every((value, at) => Object.is(value, b[at])));

function evaluate(value: Value, sources: readonly (Constant | undefined)[]): Constant | undefined {
  const op = definingOp(value);
  if (op?.status === "read" && CONSTANTS.has(op.name)) {
    const written = writtenValues(op.attributes.get("value"));
    const values = written && converted(written, dataTypeOf(value));
    return values && { op, values, inOrder: true };
  }
  const first = sources[0];
  if (!first || !sources.every((each) => each?.inOrder === first.inOrder && sameNumbers(each.values, first.values))) {
    return undefined;
  }
  if (op && CASTS.has(op.name)) {
    const values = converted(first.values, dataTypeOf(value));
    return values && { ...first, values };
  }
  return op && REARRANGEMENTS.has(op.name) && first.values.length > 1 ? { ...first, inOrder: false } : first;
}

const evaluated = memoizeOverGraph<Value, Constant>(numberSourcesOf, evaluate, isComputed);

/**
 * The constant behind a value, through copies, casts, reshapes and broadcasts, and through call arguments where every
 * caller in the module agrees. Undefined too where the numbers cannot be read, as in elided weights.
 */
export const constantOf = (value: Value | undefined): Constant | undefined => value && evaluated(insideWrapper(value));

/** The one number that every element of a value is. */
export function constantScalar(value: Value | undefined): number | undefined {
  const values = constantOf(value)?.values;
  return values && values.length > 1 ? commonValue(values) : values?.[0];
}

/** The elements of a value in row-major order, with a splat expanded. */
export function constantNumbers(value: Value | undefined): readonly number[] | undefined {
  const constant = constantOf(value);
  if (!constant?.inOrder) return undefined;
  const { op, values } = constant;
  if (values.length !== 1) return values;
  const count = elementCount(value?.type) ?? (elementCount(op.results[0]?.type) === 1 ? 1 : undefined);
  return count === undefined ? undefined : expandedSplat(values, count);
}

/** The constant op behind a value, without reading its numbers, so elided and very large ones are found too. */
export function constantOpOf(value: Value | undefined): Operation | undefined {
  const op = definingOp(beforeCasts(value));
  return op?.status === "read" && CONSTANTS.has(op.name) ? op : undefined;
}
