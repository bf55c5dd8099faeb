// What the rules on state share.

import { rateOf, type Update, updatesOf } from "../../../analysis/numbers/state.ts";
import type { Term } from "../../../analysis/numbers/term.ts";
import type { Module, Operation } from "../../../ast/operation.ts";
import type { Finding } from "../../finding.ts";
import type { RuleContext } from "../../rule.ts";
import { comesFromTensorFlow, smallNumbersOf } from "./terms.ts";

/** The findings of a check on each update of state. An op gets one, however often its function is called. */
export function* findInUpdates(
  module: Module,
  check: (update: Update) => Finding | undefined,
  updatesIn = updatesOf,
): Iterable<Finding> {
  const numbers = smallNumbersOf(module);
  const reported = new Set<Operation>();
  for (const update of numbers ? updatesIn(numbers) : []) {
    const finding = reported.has(update.store.op) ? undefined : check(update);
    if (!finding) continue;
    reported.add(update.store.op);
    yield { at: update.store.op, ...finding };
  }
}

/** In a training step, an argument that comes back updated is state. Elsewhere it may be an activation. */
export const lastsAcrossSteps = ({ kind }: Update, { targets }: RuleContext): boolean =>
  kind === "variable" || kind === "donated" || (kind === "argument" && targets.includes("train"));

/** A change of less than this share of a number can be rounded away: half the step above 1. */
export const halfStepOf = ({ format }: Term): number => 2 ** -((format?.fractionBits ?? Infinity) + 1);

/** Whether the old value is multiplied by a 1 that must once have been a decay. */
export function hasNeutralDecay(update: Update, context: RuleContext): boolean {
  const { decay, kept, store } = update;
  if (kept !== 1 || decay?.constant !== 1 || !store.isSmallFloat || !decay.isSmallFloat) return false;
  return rateOf(update) <= 0.1 || lastsAcrossSteps(update, context);
}

/** How to keep state in f32, in the framework that writes this dialect. */
export function keepStateWide(state: Term): string {
  if (!comesFromTensorFlow(state)) {
    return `keep parameters, averages and optimizer state in f32, and cast a copy for the forward pass: in JAX, \`.astype\` inside the loss function`;
  }
  const policy = state.typeName === "f16" ? "float16" : "bfloat16";
  return `keep the variables in f32: in Keras, use the policy \`mixed_${policy}\` in place of \`${policy}\``;
}
