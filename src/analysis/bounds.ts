// Range analysis: bounds on a value's elements, from the ops that compute it. Rules use it only to rule findings out.
import { definingOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { dataTypeOf } from "../ast/type-queries.ts";
import { memoizeOverGraph } from "../collections/memoize.ts";
import { type Operator, operatorOf } from "./arithmetic.ts";
import { constantOf } from "./constants.ts";
import { originalOf } from "./copies.ts";
import { numberSourcesOf } from "./flow.ts";
import { regionReduction } from "./reducers.ts";

export type Bounds = readonly [least: number, greatest: number];

const ANY: Bounds = [-Infinity, Infinity];
const NOT_NEGATIVE: Bounds = [0, Infinity];
const NOT_POSITIVE: Bounds = [-Infinity, 0];

const FIXED: Partial<Record<Operator, Bounds>> = {
  abs: NOT_NEGATIVE,
  square: NOT_NEGATIVE,
  sqrt: NOT_NEGATIVE,
  relu: NOT_NEGATIVE,
  relu6: [0, 6],
  wave: [-1, 1],
  sigmoid: [0, 1],
  softmax: [0, 1],
  logSoftmax: NOT_POSITIVE,
};

const spanning = (numbers: readonly number[]): Bounds =>
  numbers.reduce<Bounds>(([low, high], each) => [Math.min(low, each), Math.max(high, each)], [Infinity, -Infinity]);

// Zero times an unbounded number is still zero.
const product = (a: Bounds, b: Bounds): Bounds => spanning(a.flatMap((x) => b.map((y) => x * y || 0)));
const atLeast = (a: Bounds, b: Bounds): Bounds => [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
const atMost = (a: Bounds, b: Bounds): Bounds => [Math.min(a[0], b[0]), Math.min(a[1], b[1])];

const DERIVED: Partial<Record<Operator, (a: Bounds, b: Bounds, c: Bounds) => Bounds>> = {
  negate: (a) => [-a[1], -a[0]],
  add: (a, b) => [a[0] + b[0], a[1] + b[1]],
  subtract: (a, b) => [a[0] - b[1], a[1] - b[0]],
  multiply: product,
  divide: (a, b) => (b[0] >= 0 ? product(a, [1 / b[1], 1 / Math.abs(b[0])]) : ANY),
  maximum: atLeast,
  minimum: atMost,
  clip: (value, lower, upper) => atMost(atLeast(value, lower), upper),
  clamp: (lower, value, upper) => atMost(atLeast(value, lower), upper),
  select: (_, a, b) => spanning([...a, ...b]),
};

function isMaximum(op: Operation | undefined): boolean {
  const operator = operatorOf(op);
  if (op && operator === "reduce") return regionReduction(op) === "max";
  return operator === "maxOver" || operator === "maximum";
}

/**
 * Whether a value is what a numerically stable softmax subtracts: a maximum, possibly guarded or with a logarithm
 * added.
 */
const isStabilizer = memoizeOverGraph<Value, boolean>(
  (value) => {
    const op = definingOp(value);
    if (op && operatorOf(op) === "select") return op.operands.slice(1);
    return op && operatorOf(op) === "add" ? op.operands : numberSourcesOf(value);
  },
  (value, sources) => isMaximum(definingOp(value)) || sources.some(Boolean),
);

function derive(value: Value, sources: readonly (Bounds | undefined)[]): Bounds {
  const constant = constantOf(value);
  if (constant) return spanning(constant.values);
  if (dataTypeOf(value)?.text === "i1") return [0, 1];
  const op = definingOp(value);
  const operator = operatorOf(op);
  if (!op || !operator) return sources.length > 0 ? spanning(sources.flatMap((each) => each ?? ANY)) : ANY;
  const [left, right] = op.operands;
  if (operator === "multiply" && originalOf(left) === originalOf(right)) return NOT_NEGATIVE;
  if (operator === "subtract" && isStabilizer(right)) return NOT_POSITIVE;
  const [a = ANY, b = ANY, c = ANY] = sources;
  return FIXED[operator] ?? DERIVED[operator]?.(a, b, c) ?? ANY;
}

const knownBounds = memoizeOverGraph<Value, Bounds>(
  (value) => {
    const op = definingOp(value);
    const operator = operatorOf(op);
    return op && operator && DERIVED[operator] ? op.operands : numberSourcesOf(value);
  },
  (value, sources) => {
    const bounds = derive(value, sources);
    return bounds.some(Number.isNaN) ? ANY : bounds;
  },
);

export const boundsOf = (value: Value | undefined): Bounds => knownBounds(value) ?? ANY;
