// The one place that decides what a target makes of an op in its context.

import { mayNeverRun } from "../../analysis/branches.ts";
import { type Foldable, isFoldable, isFoldableWhenCompiled, isFoldableWhenFrozen } from "../../analysis/folding.ts";
import { CONSTANTS } from "../../analysis/op-classes.ts";
import { assignedDevice, compilerOf, isCompiled, isHousekeeping } from "../../analysis/placement.ts";
import { dialectOf } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import { choiceOf } from "../../targets/choices.ts";
import { outcomeOn } from "../../targets/support.ts";
import type { KernelTarget, Outcome } from "../../targets/target-table.ts";
import { castsToSameType, isUnused, mayBeRewrittenForTflite } from "./optimized-away.ts";
import { isPrunedForTflite } from "./pruned-for-tflite.ts";

const STRUCTURAL_DIALECTS = new Set(["builtin", "func", "tf_executor", "tf_device", "tf_saved_model"]);

/** The ops that a target must run: all but the structure around them. */
export const isComputation = (name: string): boolean =>
  !STRUCTURAL_DIALECTS.has(dialectOf(name)) && !name.endsWith(".return");

/** The run-time types of a `tfl` op are in its dialect table, and other rules hold it to them. */
export const needsConversion = (name: string, dialects: Dialects): boolean =>
  isComputation(name) && !CONSTANTS.has(name) && !(dialectOf(name) === "tfl" && dialects.op(name));

export type Verdict = Exclude<Outcome, "constant-weights">;

export const choiceFor = memoize(choiceOf);

export const tableVerdict = (target: KernelTarget, op: Operation): Outcome =>
  dialectOf(op.name) === "tf" ? outcomeOn(target, op.name, choiceFor(op)) : "unknown";

/** Constants are folded with the CPU's kernels. */
const isFolded = (op: Operation, foldable: Foldable): boolean =>
  foldable(op.results[0]) === true && tableVerdict("cpu", op) !== "fails";

/** Whether an op that the target's table refuses may never get there. */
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

export function verdictOn(target: KernelTarget, op: Operation, module: Module): Verdict {
  const outcome = tableVerdict(target, op);
  if (outcome === "works" || outcome === "unknown") return outcome;
  if (target === "gpu" && assignedDevice(op) === "CPU" && tableVerdict("cpu", op) === "works") return "works";
  if (escapes(target, op, module)) return "unknown";
  if (outcome !== "constant-weights") return outcome;
  return op.operands.slice(1).some((operand) => isFoldableWhenFrozen(operand)) ? "unknown" : "flex";
}
