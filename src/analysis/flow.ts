// Data-flow searches. They look through copies, and through any other ops that the `passes` predicate allows.
import { definingOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { memoizeOverGraph, memoizePairs } from "../collections/memoize.ts";
import { copiedFrom, copiedTo, isComputed, originalOf } from "./copies.ts";
import { CASTS, REARRANGEMENTS, RESHAPES } from "./op-classes.ts";
import { type Use, usesOf } from "./uses.ts";

/** Whether a search should continue from this operand to the op's results. */
export type Passes = (use: Use) => boolean;

/** An op stands between its operands and its results, or the edges would number operands times results. */
export type FlowNode = Value | Operation;

/** Where an operand leads that feeds all the op's results. */
export const throughOp = (op: Operation): readonly FlowNode[] => (op.results.length > 1 ? [op] : op.results);

/** Reshapes, broadcasts and transposes: the same numbers in the same type. */
export const keepsElements: Passes = ({ op, operand }) =>
  operand === (RESHAPES.has(op.name) ? 0 : REARRANGEMENTS.get(op.name));

/** Reshapes, broadcasts, transposes and casts: the same numbers, possibly in another type. */
export const keepsNumbers: Passes = (use) => keepsElements(use) || CASTS.has(use.op.name);

const firstPassed = (passes: Passes, op: Operation) => op.operands.find((_, operand) => passes({ op, operand }));
const firstPassedOnce = memoizePairs(firstPassed);

/** Each result asks, so an op that has several goes through its operands only once. */
const passedOperand = (op: Operation | undefined, passes: Passes): Value | undefined =>
  op?.status === "read" ? (op.results.length > 1 ? firstPassedOnce : firstPassed)(passes, op) : undefined;

/** One step back to the values with the same numbers: through a copy, a cast, a reshape or a broadcast. */
export function numberSourcesOf(value: Value): readonly Value[] {
  const source = passedOperand(definingOp(value), keepsNumbers);
  return source ? [source] : copiedFrom(value);
}

/** The op that really computes a value, behind identities, islands and calls. */
export function producerOf(value: Value | undefined): Operation | undefined {
  const op = definingOp(originalOf(value));
  return op?.status === "read" ? op : undefined;
}

/**
 * Makes a search for a use of a value that `matches`. It looks through copies and through the ops that `passes` allows.
 * Create it once, at the top level of a file: it caches its answers, which keeps the total time linear.
 */
export function searchForward(
  matches: (use: Use) => boolean,
  passes: Passes = keepsNumbers,
): (value: Value | undefined) => Use | undefined {
  const onward = (use: Use) => (use.op.status === "read" && passes(use) ? throughOp(use.op) : copiedTo(use));
  const usesAt = (node: FlowNode) => ("owner" in node ? usesOf(node) : []);
  return memoizeOverGraph<FlowNode, Use>(
    (node) => ("owner" in node ? usesOf(node).flatMap(onward) : node.results),
    (node, found) => usesAt(node).find((use) => onward(use).length === 0 && matches(use)) ?? found.find(Boolean),
  );
}

/** The first use of a value that is not a copy. */
export const firstRealUse = searchForward(
  () => true,
  () => false,
);

/**
 * Makes a search for the result or argument where a value's data starts: behind copies, and behind the ops that it
 * `passes`. Make it once, as for `searchForward`.
 */
export function searchBackward(passes: Passes = keepsNumbers): (value: Value | undefined) => Value | undefined {
  const sourcesOf = (value: Value) => {
    const source = passedOperand(producerOf(value), passes);
    return source ? [source] : [];
  };
  return memoizeOverGraph<Value, Value>(
    sourcesOf,
    (value, sources) => sources[0] ?? originalOf(value),
    (value) => isComputed(value) && !passedOperand(definingOp(value), passes),
  );
}

/** Traces a value back through copies, reshapes, broadcasts and casts. */
export const beforeCasts = searchBackward(keepsNumbers);
