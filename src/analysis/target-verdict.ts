// What a target makes of an op: the answer of its table, and whether the op gets there at all.

import { dialectOf } from "../ast/navigation.ts";
import type { Module, Operation } from "../ast/operation.ts";
import { memoize, memoizeOverGraph } from "../collections/memoize.ts";
import { choiceOf } from "../targets/choices.ts";
import { caseOf, hloOutcomeOn, isHlo, rowNameOf } from "../targets/hlo-support.ts";
import { outcomeOn } from "../targets/support.ts";
import type { KernelTarget, Outcome } from "../targets/target-table.ts";
import { mayNeverRun } from "./branches.ts";
import { constantOpOf } from "./constants.ts";
import { type Foldable, isFoldable, isFoldableWhenCompiled, isFoldableWhenFrozen } from "./folding.ts";
import { geluAround } from "./gelu.ts";
import { REGION_WRAPPERS } from "./op-classes.ts";
import { castsToSameType, isInFunctionWithResults, isUnused, mayBeRewrittenForTflite } from "./optimized-away.ts";
import { assignedDevice, compilerOf, isCompiled, isHousekeeping, runnersOf } from "./placement.ts";
import { isListPrunedForTflite, isPrunedForTflite } from "./pruned-for-tflite.ts";
import { usesOf } from "./uses.ts";

export type Verdict = Exclude<Outcome, "constant-weights">;

export const choiceFor = memoize(choiceOf);

export function tableVerdict(target: KernelTarget, op: Operation): Outcome {
  if (dialectOf(op.name) === "tf") return outcomeOn(target, op.name, choiceFor(op));
  return isHlo(op.name) ? hloOutcomeOn(target, rowNameOf(op), caseOf(op)) : "unknown";
}

const isInBranch = memoizeOverGraph<Operation, boolean>(
  runnersOf,
  (op, outer) => outer.includes(true) || REGION_WRAPPERS.has(op.name),
);

/** XLA drops what nothing uses, and evaluates an op on constants itself. A function without results is a test case. */
function isSimplifiedByXla(op: Operation): boolean {
  // An export for several platforms has a branch for each, and only one of them is compiled.
  if (op.name.endsWith(".custom_call") && isInBranch(op)) return true;
  const isDead = isInFunctionWithResults(op) && op.results.every((result) => usesOf(result).length === 0);
  return isDead || (op.operands.length > 0 && op.operands.every(constantOpOf));
}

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

/** The TFLite converter lowers tensor lists before it folds constants. */
export const escapesListLowering = (op: Operation): boolean =>
  isHousekeeping(op) || mayBeRewrittenForTflite(op) || isListPrunedForTflite(op);

/** An op that the table refuses, but that may never reach the target, is `unknown`. */
export function verdictOn(target: KernelTarget, op: Operation, module: Module): Verdict {
  const outcome = tableVerdict(target, op);
  if (outcome === "works" || outcome === "unknown") return outcome;
  if (target === "gpu" && assignedDevice(op) === "CPU" && tableVerdict("cpu", op) === "works") return "works";
  if (isHlo(op.name)) return isSimplifiedByXla(op) ? "unknown" : "fails";
  if (target === "tflite" && geluAround(op) === "exact" && choiceFor(op).get("T")?.[0] === "f32") return "works";
  if (escapes(target, op, module)) return "unknown";
  if (outcome !== "constant-weights") return outcome;
  return op.operands.slice(1).some((operand) => isFoldableWhenFrozen(operand)) ? "unknown" : "flex";
}
