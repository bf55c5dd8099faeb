// What a target makes of an op: the answer of its table, and whether the op gets there at all.

import { dialectOf } from "../ast/navigation.ts";
import type { Module, Operation } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";
import { choiceOf } from "../targets/choices.ts";
import { outcomeOn } from "../targets/support.ts";
import type { KernelTarget, Outcome } from "../targets/target-table.ts";
import { mayNeverRun } from "./branches.ts";
import { type Foldable, isFoldable, isFoldableWhenCompiled, isFoldableWhenFrozen } from "./folding.ts";
import { castsToSameType, isUnused, mayBeRewrittenForTflite } from "./optimized-away.ts";
import { assignedDevice, compilerOf, isCompiled, isHousekeeping } from "./placement.ts";
import { isPrunedForTflite } from "./pruned-for-tflite.ts";

export type Verdict = Exclude<Outcome, "constant-weights">;

export const choiceFor = memoize(choiceOf);

export const tableVerdict = (target: KernelTarget, op: Operation): Outcome =>
  dialectOf(op.name) === "tf" ? outcomeOn(target, op.name, choiceFor(op)) : "unknown";

/** Constants are folded with the CPU's kernels. */
const isFolded = (op: Operation, foldable: Foldable): boolean =>
  foldable(op.results[0]) === true && tableVerdict("cpu", op) !== "fails";

/** Whether the op may never reach the target: it is pruned, folded, rewritten, or run somewhere else. */
export function escapes(target: KernelTarget, op: Operation, module: Module): boolean {
  if (isUnused(op) || castsToSameType(op)) return true;
  switch (target) {
    case "cpu":
      return compilerOf(op) !== undefined;
    case "gpu":
      return compilerOf(op) !== undefined || isHousekeeping(op) || isFolded(op, isFoldable);
    case "tflite":
      return (
        isHousekeeping(op) || isFolded(op, isFoldableWhenFrozen) || mayBeRewrittenForTflite(op) || isPrunedForTflite(op)
      );
    default:
      return !isCompiled(op, module) || isFolded(op, isFoldableWhenCompiled) || mayNeverRun(op);
  }
}

/** An op that the table refuses, but that may never reach the target, is `unknown`. */
export function verdictOn(target: KernelTarget, op: Operation, module: Module): Verdict {
  const outcome = tableVerdict(target, op);
  if (outcome === "works" || outcome === "unknown") return outcome;
  if (target === "gpu" && assignedDevice(op) === "CPU" && tableVerdict("cpu", op) === "works") return "works";
  if (escapes(target, op, module)) return "unknown";
  if (outcome !== "constant-weights") return outcome;
  return op.operands.slice(1).some((operand) => isFoldableWhenFrozen(operand)) ? "unknown" : "flex";
}
