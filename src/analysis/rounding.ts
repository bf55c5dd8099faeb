// What an op does to constant numbers when it writes them in, or casts them to, a float type.

import type { Attribute, Attributes } from "../ast/attributes.ts";
import { type FloatFormat, floatFormat, roundToFormat } from "../ast/float-formats.ts";
import { f16 } from "../ast/make-type.ts";
import { definingOp } from "../ast/navigation.ts";
import type { Operation, OpSignature, Value } from "../ast/operation.ts";
import { dataTypeOf, elementOf } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { memoize } from "../collections/memoize.ts";
import { operatorOf } from "./arithmetic.ts";
import { boundsOf } from "./bounds.ts";
import { type Constant, constantOf, writtenValues } from "./constants.ts";
import { fitsExactly } from "./conversion-loss.ts";
import { copiedFrom } from "./copies.ts";
import { beforeMoves } from "./flow.ts";
import { CASTS } from "./op-classes.ts";

export interface Rounding {
  /** The numbers before they are rounded. */
  readonly values: readonly number[];
  readonly type: Type;
  readonly format: FloatFormat;
  /** For a cast, the constant op behind it. */
  readonly source?: Operation;
}

function roundingTo(type: Type, values: readonly number[] | undefined, source?: Operation): Rounding | undefined {
  const format = floatFormat(type);
  return format && values && { values, type, format, source };
}

/** Undefined unless a written decimal is out of the range of its type. */
const literalRounding = memoize((attribute: Attribute): Rounding | undefined => {
  const isLiteral =
    attribute.kind === "float" || (attribute.kind === "elements" && attribute.content.form === "literal");
  const rounding = isLiteral ? roundingTo(elementOf(attribute.type), writtenValues(attribute)) : undefined;
  return leavesRange(rounding) ? rounding : undefined;
});

function isMask(value: Value | undefined): boolean {
  const [least, greatest] = boundsOf(value);
  return least === 0 && greatest === 1;
}

/** The values that supply some of this one's elements: the sides of a select, what a 0/1 mask scales, or copies. */
function alternativesOf(value: Value): readonly Value[] {
  const op = definingOp(value);
  if (op && operatorOf(op) === "select") return op.operands.slice(1);
  if (op && operatorOf(op) === "multiply") {
    return op.operands.filter((factor, at) => constantOf(factor) && isMask(op.operands[1 - at]));
  }
  return copiedFrom(value);
}

const MOST_ALTERNATIVES = 16;

/** The constants among those alternatives that even f16 cannot hold. */
const extremeAlternatives = memoize((value: Value): readonly Constant[] =>
  alternativesOf(value)
    .flatMap((each) => constantOf(each) ?? [])
    .filter(({ values }) => leavesRange(roundingTo(f16, values)))
    .slice(0, MOST_ALTERNATIVES),
);

function castRounding(input: Value, type: Type): Rounding | undefined {
  const from = dataTypeOf(input);
  if (!from || fitsExactly(from, type)) return undefined;
  const constant = constantOf(input);
  if (constant) return roundingTo(type, constant.values, constant.op);
  const origin = beforeMoves(input);
  return (
    origin &&
    extremeAlternatives(origin)
      .map(({ values, op }) => roundingTo(type, values, op))
      .find(leavesRange)
  );
}

function writtenRounding(op: OpSignature): Rounding | undefined {
  const attribute = op.attributes.get("value");
  return attribute && literalRounding(attribute);
}

/** For a constant op, or a cast of a constant, whose result is a float that may not hold the numbers. */
export function roundingOf(op: Operation): Rounding | undefined {
  const type = dataTypeOf(op.results[0]);
  if (type?.kind !== "float") return undefined;
  return CASTS.has(op.name) ? op.operands[0] && castRounding(op.operands[0], type) : writtenRounding(op);
}

/** Whether a constant op or a cast can take a number out of range, judged by its types and attributes alone. */
export function mayLeaveRange(op: OpSignature): boolean {
  if (!CASTS.has(op.name)) return writtenRounding(op) !== undefined;
  const [from, to] = [dataTypeOf(op.operands[0]), dataTypeOf(op.results[0])];
  const format = to && floatFormat(to);
  if (!from || !to || !format) return false;
  return from.kind === "integer" ? 2 ** from.width > format.largest : !fitsExactly(from, to);
}

export const overflowing = ({ values, format }: Rounding): number[] =>
  values.filter((value) => Number.isFinite(value) && !Number.isFinite(roundToFormat(value, format)));

export const vanishing = ({ values, format }: Rounding): number[] =>
  values.filter((value) => value !== 0 && roundToFormat(value, format) === 0);

export const leavesRange = (rounding: Rounding | undefined): boolean =>
  rounding !== undefined && (overflowing(rounding).length > 0 || vanishing(rounding).length > 0);

/** The infinity that a constant op spells out, and whether it spells only zeros. Numbers that round to these do not count. */
export const writtenExtremes = memoize((attributes: Attributes) => {
  const values = writtenValues(attributes.get("value")) ?? [];
  return { infinity: values.find((value) => Math.abs(value) === Infinity), zero: values.every((value) => value === 0) };
});
