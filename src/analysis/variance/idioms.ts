// What healthy programs do that looks like a fault.
import { definingOp, parentOp } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf, elementCount } from "../../ast/type-queries.ts";
import { operatorOf } from "../arithmetic.ts";
import { constantOf, constantScalar } from "../constants.ts";
import { beforeCasts, searchForward } from "../flow.ts";
import { CALLS } from "../op-classes.ts";
import type { Use } from "../uses.ts";

/** Whether a tensor is made by repeating a smaller one, so that its parts may all be equal. */
export function isRepeated(value: Value | undefined): boolean {
  const [before, after] = [beforeCasts(value), value].map((each) => elementCount(each?.type));
  return constantOf(value)?.values.length === 1 || (before !== undefined && after !== undefined && before < after);
}

const otherConstant = ({ op, operand }: Use): number | undefined => constantScalar(op.operands[1 - operand]);

const returning = searchForward(({ op }) => op.name.endsWith(".return"));

const increment = searchForward(
  (use) => operatorOf(use.op) === "add" && otherConstant(use) !== undefined && Boolean(returning(use.op.results[0])),
);

/** Under `pmap` each device has its own copy of the step count, and all are advanced together. */
export const isStepCounter = (input: Value): boolean =>
  elementCount(input.type) === 1 && dataTypeOf(input)?.kind === "integer" && increment(input) !== undefined;

/** The reciprocal of a constant is rounded, in bf16 by up to this much. */
const ROUNDING = 2 ** -8;

/** Whether this use may take a factor of `count` out again: a mean, or a ratio in which it cancels. */
export function mayDivideBy(count: number, use: Use): boolean {
  const [operator, constant] = [operatorOf(use.op), otherConstant(use)];
  if (operator === "divide") return use.operand === 1 || constant === undefined || constant % count === 0;
  if (operator === "rsqrt" || operator === "sign") return true;
  if (operator !== "multiply" || constant === undefined) return false;
  return [count, count ** 2].some((divisor) => Math.abs(constant * divisor - 1) <= ROUNDING);
}

export function isDividedBefore(count: number, value: Value | undefined): boolean {
  const op = definingOp(beforeCasts(value));
  return (
    op?.operands.some((_, operand) => otherConstant({ op, operand }) && mayDivideBy(count, { op, operand })) ?? false
  );
}

/** The result of the manual computation that this use returns from. */
function outside({ op, operand }: Use): Value | undefined {
  return op.name === "sdy.return" ? parentOp(op)?.results[operand] : undefined;
}

const divisionSearches = new Map<number, ReturnType<typeof searchForward>>();

/** Whether anything that is computed from an op's results may be divided by `count`. */
export function isDividedAfter(count: number, op: Operation): boolean {
  const search: ReturnType<typeof searchForward> =
    divisionSearches.get(count) ??
    searchForward(
      (use) => mayDivideBy(count, use) || search(outside(use)) !== undefined,
      (use) => !mayDivideBy(count, use) && !CALLS.has(use.op.name) && use.op.results.length > 0,
    );
  divisionSearches.set(count, search);
  return op.results.some(search);
}
