// Decides what each trial shows. A failure counts only where the example itself cannot be to blame.
import type { Outcome } from "../../../targets/target-table.ts";
import { admits, type Kernel } from "./kernels.ts";
import { caseOf, type Trial } from "./measurements.ts";

export type Verdicts = ReadonlyMap<Trial, Outcome>;

const passed = ({ outcome }: Trial): boolean => outcome === "passed";

/** The trials of one op on the CPU or under XLA that contradict its kernels. */
export function runVerdicts(trials: readonly Trial[], kernels: readonly Kernel[]): Verdicts {
  const verdicts = new Map<Trial, Outcome>();
  const exampleRuns = trials.some(passed);
  for (const trial of trials) {
    if (passed(trial) === kernels.some((kernel) => admits(kernel, trial.types))) continue;
    if (passed(trial)) verdicts.set(trial, "works");
    else verdicts.set(trial, exampleRuns && trial.outcome === "failed" ? "fails" : "unknown");
  }
  return verdicts;
}

function conversionVerdict(trial: Trial, withConstants: Trial | undefined, exampleConverts: boolean): Outcome {
  if (passed(trial)) return "works";
  if (withConstants && passed(withConstants)) return "constant-weights";
  if (trial.offers?.includes("Custom ops:")) return "fails";
  if (trial.offers?.includes("TF Select ops:")) return "flex";
  return exampleConverts && trial.outcome === "failed" ? "fails" : "unknown";
}

/** The verdicts of one op's conversions, given all of its trials. */
export function conversionVerdicts(trials: readonly Trial[]): Verdicts {
  // An example that runs nowhere may be malformed.
  if (!trials.some(passed)) return new Map();
  const conversions = trials.filter(({ trial }) => trial === "tflite");
  const withConstants = new Map(
    trials.filter(({ trial }) => trial === "tflite-constant-weights").map((trial) => [caseOf(trial), trial]),
  );
  const exampleConverts = conversions.some(passed);
  return new Map(
    conversions.map((trial) => [trial, conversionVerdict(trial, withConstants.get(caseOf(trial)), exampleConverts)]),
  );
}
