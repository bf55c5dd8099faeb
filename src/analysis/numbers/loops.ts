// Trip counts, and the ranges of what loops carry.
import { asString } from "../../ast/attribute-queries.ts";
import { operatorOf } from "../arithmetic.ts";
import { updatesOf } from "../linalg-loops.ts";
import { between, hull, negated, product, sum } from "./interval.ts";
import { ANYTHING, either, type Range, rangeFrom, withoutEvidence } from "./range.ts";
import { sourcesOf } from "./search.ts";
import type { Loop, Term } from "./term.ts";
import { sequenceOf } from "./transfer-sources.ts";
import { totalOf } from "./transfer-sums.ts";

/** What each iteration adds to a carry, if that is all that it does to it. */
function incrementOf(carry: Term): Range | undefined {
  const next = carry.loop?.next.get(carry);
  const [left, right] = next?.inputs ?? [];
  if ((asString(next?.op.attributes.get("fused_activation_function")) ?? "NONE") !== "NONE") return undefined;
  if (next?.operator === "add") return left === carry ? right?.range : right === carry ? left?.range : undefined;
  if (next?.operator !== "subtract" || left !== carry || !right) return undefined;
  return rangeFrom(negated(right.range), right.range.grain);
}

const ORDER_OF_ARITH = ["", "", "LT", "LE", "GT", "GE"];

/** Which way a comparison goes. Undefined for equality, and for one that reads its numbers as unsigned. */
function orderOf({ op: { name, attributes } }: Term): { less: boolean; orEqual: boolean } | undefined {
  const written = attributes.get("comparison_direction") ?? attributes.get("predicate");
  const ofArith = name === "arith.cmpi" && written?.kind === "integer" ? ORDER_OF_ARITH[Number(written.value)] : "";
  const spelled = written ? (written.kind === "dialect" ? written.body : ofArith) : name;
  const [, direction, equal] =
    /\b(L|G)(?:T|(E))\b/.exec(spelled ?? "") ?? /\.(l|g)(?:ess|reater)_?(e)?/i.exec(spelled ?? "") ?? [];
  return direction ? { less: direction.toUpperCase() === "L", orEqual: equal !== undefined } : undefined;
}

/** How often a comparison of a counter with a constant holds before it fails. */
function tripsUnder(comparison: Term, loop: Loop): number | undefined {
  const order = comparison.operator === "compare" ? orderOf(comparison) : undefined;
  const side = comparison.inputs.findIndex((input) => loop.next.has(input));
  const [counter, limit] = [comparison.inputs[side], comparison.inputs[1 - side]?.constant];
  if (!order || counter?.type?.kind !== "integer" || counter.type.width < 32 || limit === undefined) return undefined;
  const [start, step] = [counter.inputs[0]?.constant, incrementOf(counter)];
  if (start === undefined || !step || step.least !== step.greatest || Math.abs(limit) > 2 ** 30) return undefined;
  const rises = order.less === (side === 0);
  if (step.least === 0 || step.least > 0 !== rises) return undefined;
  const distance = (limit - start) / step.least;
  return Math.max(0, order.orEqual ? Math.floor(distance) + 1 : Math.ceil(distance));
}

/** The most times that a loop's body runs, where constants limit that. */
export function tripsOf(loop: Loop): number | undefined {
  if (operatorOf(loop.op) === "loopNest") return updatesOf(loop.op);
  if (loop.control?.operator === "counter") return sequenceOf(loop.control)?.count;
  const conditions = sourcesOf(loop.control, ({ operator }) => operator === "and");
  const limits = conditions.flatMap((condition) => tripsUnder(condition, loop) ?? []);
  return limits.length > 0 ? Math.min(...limits) : undefined;
}

/** A carry's range over all iterations. The body's ranges must already hold for any value that it can have. */
export function rangeOfCarry(carry: Term): Range {
  const [initial, next] = [carry.inputs[0]?.range, carry.loop?.next.get(carry)?.range];
  if (!initial || !next) return ANYTHING;
  const [step, trips] = [incrementOf(carry), carry.loop && tripsOf(carry.loop)];
  if (!step || trips === undefined) return withoutEvidence(either(initial, next));
  const grain = Math.min(initial.grain, step.grain);
  const isCounter = initial.least === initial.greatest && step.least === step.greatest;
  // The last value is only seen after the loop.
  const last = sum(initial, product(step, between(Math.max(0, trips - 1), Math.max(0, trips - 1))));
  const factor = Math.max(initial.factor, step.factor * trips);
  return rangeFrom(
    totalOf(carry, initial, step, grain, trips),
    grain,
    isCounter ? hull(initial, last) : undefined,
    factor,
  );
}
