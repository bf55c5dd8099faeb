// The measures of harm from quantization, each held against the default limit of the rule that warns of it.
import {
  logLossOf,
  quotientExcessOf,
  rsqrtExcessOf,
  softmaxStepOf,
  stepsKeptBy,
} from "../../analysis/int8/function-measures.ts";
import { balanceOf, jumpOf, reachOf } from "../../analysis/int8/layer-measures.ts";
import { calibrationOut } from "../../analysis/int8/steps.ts";
import { GLANCE, STUDY } from "../../analysis/int8/stored-weights.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { LIMITS } from "../../passes/checks/quant/harm.ts";

interface Measure {
  readonly of: (op: Operation, module: Module, budget: number) => { readonly value: number } | undefined;
  readonly limit: number;
  /** Set where it is a small value that does harm. */
  readonly atLeast?: true;
  /** What a value past the limit says of the model. */
  readonly cause: string;
}

/** Weights that are all zero were never trained, or were stripped to share the model. */
const trainedBalanceOf: Measure["of"] = (op, module, budget) => {
  const balance = balanceOf(op, module, budget);
  return balance && balance.empty < balance.channels ? balance : undefined;
};

/** Any ordinary step is as good as another, so only a huge one is a measure. */
function hugeStepOf({ results: [result] }: Operation) {
  const step = calibrationOut(result)?.step ?? 0;
  return step > LIMITS.largestScale ? { value: step } : undefined;
}

export const MEASURES = {
  step: { of: hugeStepOf, limit: LIMITS.largestScale, cause: "a huge mask or padding value has set the range" },
  "softmax step": {
    of: softmaxStepOf,
    limit: LIMITS.softmaxStep,
    cause: "a mask, an outlier or too wide a calibration made the logits coarse",
  },
  reach: {
    of: reachOf,
    limit: LIMITS.reach,
    atLeast: true,
    cause: "the input was calibrated on zeros, or on too narrow a range",
  },
  jump: { of: jumpOf, limit: LIMITS.jump, cause: "features of very different sizes share one scale" },
  balance: {
    of: trainedBalanceOf,
    limit: LIMITS.balance,
    atLeast: true,
    cause: "one scale for all channels rounds most weights to 0",
  },
  "steps kept": {
    of: stepsKeptBy,
    limit: LIMITS.fewestSteps,
    atLeast: true,
    cause: "small values, such as scores, take the scale of large ones",
  },
  "rsqrt excess": { of: rsqrtExcessOf, limit: LIMITS.rsqrtExcess, cause: "small inputs of the rsqrt round to 0" },
  "log loss": { of: logLossOf, limit: LIMITS.logLoss, cause: "small inputs of the log round to 0" },
  "quotient excess": { of: quotientExcessOf, limit: LIMITS.quotientExcess, cause: "small divisors round to 0" },
} satisfies Record<string, Measure>;

/** JSON has no infinity, which a value of 0 would give. */
const WORST = 1e9;

/** `severity` is how many times the value is as bad as the limit, so above 1 there is harm. The worst comes first. */
export function measuresOf(op: Operation, module: Module) {
  const all = Object.entries(MEASURES) as [keyof typeof MEASURES, Measure][];
  const taken = all.flatMap(([name, { of, limit, atLeast }]) => {
    const severityOf = (value: number) => Math.min(WORST, atLeast ? limit / value : value / limit);
    const glanced = of(op, module, GLANCE)?.value;
    if (glanced === undefined || !Number.isFinite(glanced)) return [];
    // Only the weights of a layer that looks harmed are read in full, and then they decide.
    const value = severityOf(glanced) > 1 ? (of(op, module, STUDY)?.value ?? glanced) : glanced;
    return { name, value, limit, severity: severityOf(value) };
  });
  return taken.sort((a, b) => b.severity - a.severity);
}
