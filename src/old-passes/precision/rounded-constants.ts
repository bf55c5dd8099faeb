// What an op does to constant numbers when it writes them in, or casts them to, a float type.

import { operatorOf } from "../../analysis/arithmetic.ts";
import { boundsOf } from "../../analysis/bounds.ts";
import { type Constant, constantOf, writtenValues } from "../../analysis/constants.ts";
import { fitsExactly } from "../../analysis/conversion-loss.ts";
import { copiedFrom } from "../../analysis/copies.ts";
import { beforeMoves } from "../../analysis/flow.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import type { Attribute } from "../../ast/attributes.ts";
import { type FloatFormat, floatFormat, roundToFormat } from "../../ast/float-formats.ts";
import { f16 } from "../../ast/make-type.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf, elementOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import type { Place, Remark } from "../rule.ts";

interface Rounding {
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

/** Undefined unless a decimal leaves the range. Ops that spell a value alike share its attribute, and this answer. */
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

/** The values that some elements of this one are: the sides of a select, what a 0/1 mask scales, or each caller's. */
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

/** For a constant op, or a cast of a constant, whose result is a float that may not hold the numbers. */
export function roundingOf(op: Operation): Rounding | undefined {
  const type = dataTypeOf(op.results[0]);
  if (type?.kind !== "float") return undefined;
  if (CASTS.has(op.name)) return op.operands[0] && castRounding(op.operands[0], type);
  const attribute = op.attributes.get("value");
  return attribute && literalRounding(attribute);
}

/** What a cast rounds depends on its operand, so only its types can rule it out. A constant op says so itself. */
export function mayLeaveRange(op: Operation): boolean {
  if (!CASTS.has(op.name)) return roundingOf(op) !== undefined;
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

/** As people write it: 70000, 1e-12, -1e9. Seven digits hide the noise of a number that was once an f32. */
export const showNumber = (value: number, digits = 7): string => showReal(value, digits).replace("+", "");

/** Where a finding on rounded numbers points, and how its message starts. */
export function describeRounding(op: Operation, { source, type }: Rounding, shown: string) {
  const place: Place = { op, part: source ? { operand: 0 } : { attribute: "value" } };
  const related: Remark[] = source ? [{ op: source, message: "the constant is written here" }] : [];
  const subject = source
    ? `${op.name} casts the constant ${shown} to ${type.text}`
    : `${op.name} writes ${shown} in ${type.text}`;
  return { place, related, subject };
}
