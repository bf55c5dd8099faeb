import { parentOp } from "../ast/navigation.ts";
import type { Operation, Region } from "../ast/operation.ts";
import { memoizeOverGraph } from "../collections/memoize.ts";
import { calleesOf, callersOf } from "./calls.ts";
import { constantScalar } from "./constants.ts";
import { type Foldable, isFoldable } from "./folding.ts";
import { runnersOf } from "./placement.ts";

export const CONDITIONALS = new Set(["tf.If", "tf.Case", "tf.IfRegion", "tf.CaseRegion"]);
/** Bounds the walk up through callers, since calls may be recursive. */
const MOST_STEPS = 64;

function onlyCallerOf(func: Operation): Operation | undefined {
  const callers = callersOf(func);
  return callers?.length === 1 ? callers[0] : undefined;
}

/**
 * The branch taken at each conditional on the path to an op. The walk stops at a function without exactly one caller.
 */
function branchesTo(op: Operation): Map<Operation, Operation | Region> {
  const taken = new Map<Operation, Operation | Region>();
  let inner: Operation | undefined = op;
  for (let step = 0; inner && step < MOST_STEPS; step++) {
    const isFunction: boolean = inner.name === "func.func";
    const outer: Operation | undefined = isFunction ? onlyCallerOf(inner) : parentOp(inner);
    const branch = isFunction ? inner : inner.parent?.parent;
    if (outer && branch && CONDITIONALS.has(outer.name)) taken.set(outer, branch);
    inner = outer;
  }
  return taken;
}

/** Whether some conditional has one of the ops in one branch, and the other in another. */
export function inDifferentBranches(a: Operation, b: Operation): boolean {
  const toB = branchesTo(b);
  return [...branchesTo(a)].some(([conditional, branch]) => (toB.get(conditional) ?? branch) !== branch);
}

/** If a condition will be constant-folded but its value is unknown here, both outcomes are tried. */
export const GUESSES = ["first", "last"] as const;
export type Guess = (typeof GUESSES)[number];

/** The only branch that a conditional can take. Undefined if that depends on run-time data. */
export function fixedBranch<Branch>(
  { name, operands: [condition] }: Operation,
  branches: readonly Branch[],
  foldable: Foldable,
  guess: Guess,
): Branch | undefined {
  const known = constantScalar(condition);
  if (known === undefined) return foldable(condition) ? branches.at(guess === "first" ? 0 : -1) : undefined;
  return branches[name.startsWith("tf.Case") ? known : Number(known === 0)] ?? branches.at(-1);
}

/** Makes a memoized test of whether every path to an op goes through a branch that is never taken. */
export function searchSkipped(foldable: Foldable, guess: Guess): (op: Operation) => boolean | undefined {
  function skips(runner: Operation | undefined, op: Operation): boolean {
    if (!runner || !CONDITIONALS.has(runner.name)) return false;
    const [branch, branches] = op.name === "func.func" ? [op, calleesOf(runner)] : [op.parent?.parent, runner.regions];
    return (fixedBranch<Operation | Region | undefined>(runner, branches, foldable, guess) ?? branch) !== branch;
  }
  return memoizeOverGraph<Operation, boolean>(runnersOf, (op, outer) => {
    const runners = runnersOf(op);
    return outer.length > 0 && outer.every((skipped, at) => skipped || skips(runners[at], op));
  });
}

const skippedUnderGuesses = GUESSES.map((guess) => searchSkipped(isFoldable, guess));

/** Whether a condition that is settled before the model runs may keep an op from ever running. */
export const mayNeverRun = (op: Operation): boolean => skippedUnderGuesses.some((isSkipped) => isSkipped(op));
