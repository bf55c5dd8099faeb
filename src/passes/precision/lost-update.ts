import { optimizerOf } from "../../analysis/arithmetic.ts";
import { type Summand, scaledIn } from "../../analysis/numbers/algebra.ts";
import { magnitudeOf } from "../../analysis/numbers/interval.ts";
import { type Numbers, numbersAround } from "../../analysis/numbers/numbers.ts";
import { isWhole } from "../../analysis/numbers/range.ts";
import { isLayer, isNoisy } from "../../analysis/numbers/search.ts";
import { rateOf, type Update, updatesOf } from "../../analysis/numbers/state.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import type { Module } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { forTerms } from "../checks/precision/terms.ts";
import {
  findInUpdates,
  halfStepOf,
  hasNeutralDecay,
  keepStateWide,
  lastsAcrossSteps,
} from "../checks/precision/updates.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

type Context = RuleContext<{ minHalfSteps: number }>;

const isTooSmall = (rate: number, store: Term, { options }: Context) =>
  rate > 0 && rate < options.minHalfSteps * halfStepOf(store);

const roundingNote = (store: Term) =>
  `${store.typeName} has steps of ${showNumber(2 * halfStepOf(store), 2)} above 1, so any change below ${showNumber(halfStepOf(store), 2)} of the value can be rounded away`;

function tooSmall(store: Term, rate: number, constant: Term | undefined, isAverage = false): Finding {
  const { op, typeName } = store;
  const shown = showNumber(rate, 2);

  return {
    message: isAverage
      ? `${op.name} stores in ${typeName} an average that moves by ${shown} of its gap each step, which rounding undoes`
      : `${op.name} stores in ${typeName} state that changes by ${shown} times its update, which rounding undoes`,
    notes: [roundingNote(store)],
    help: keepStateWide(store),
    related: constant ? [{ at: constant.core.op, message: "the rate is set here" }] : [],
  };
}

function unknownRate(store: Term): Finding {
  const { op, typeName } = store;
  return {
    message: `${op.name} keeps trained weights in ${typeName}, where a weight of 1 ignores an update of 1e-4`,
    notes: [roundingNote(store), "the learning rate is only known at run time"],
    help: keepStateWide(store),
  };
}

function stalledCount(store: Term): Finding {
  return {
    message: `${store.op.name} counts in ${store.typeName}, where adding 1 changes nothing from ${1 / halfStepOf(store)} on`,
    help: "count in i32 or f32",
  };
}

/** Noise of the size of a step, added before the cast, rounds stochastically. That loses nothing on average. */
const roundsStochastically = ({ store, changes }: Update): boolean =>
  store.operator === "convert" && changes.some(({ term }) => isNoisy(term));

const updatesByState = memoize(
  (numbers: Numbers) => new Map(updatesOf(numbers).map((update) => [update.state, update])),
);

/** Momentum holds the learning rate in another variable, which is then added as it is. */
function throughMomentum(change: Summand): readonly Summand[] {
  const read = Math.abs(change.coefficient) === 1 && !change.hasRate ? scaledIn(change) : undefined;
  const variable = read?.operator === "read" ? read.inputs[0] : undefined;
  const momentum = variable && updatesByState(numbersAround(variable.op)).get(variable);
  return momentum && momentum.kept > 0 && momentum.kept < 1 ? momentum.changes : [change];
}

const isQuantized = (term: Term) =>
  term.type !== undefined && (term.type.kind !== "float" || term.type.width <= 8) && term.typeName !== "i1";

/** The small scale of quantized data only undoes the size of its stored numbers. */
const isDequantized = ({ above }: Summand): boolean =>
  above.some(
    (term) =>
      isQuantized(term) ||
      (isWhole(term.range) && magnitudeOf(term.range) > 1) ||
      (isLayer(term) && term.inputs.some(({ core, unmoved }) => isQuantized(unmoved) || isWhole(core.range))),
  );

function lost(update: Update, context: Context): Finding | undefined {
  const { store, kept } = update;
  if (!store.isSmallFloat || kept > 1 || hasNeutralDecay(update, context) || roundsStochastically(update))
    return undefined;
  const changes = update.changes.flatMap(throughMomentum);

  const rate = rateOf({ ...update, changes });
  const largest = changes.find(({ coefficient }) => Math.abs(coefficient) > rate / 2);
  const isData = changes.some(({ above }) => above.length > 0);
  // A small constant that is added to an argument is an epsilon.
  const isEpsilon = !isData && kept === 1 && update.kind === "argument";
  if (isTooSmall(rate, store, context) && !isEpsilon && !changes.some(isDequantized)) {
    return tooSmall(store, rate, largest?.smallest ?? update.decay, 1 - kept > rate / 2);
  }
  if (!lastsAcrossSteps(update, context) || 1 - kept > halfStepOf(store) || !changes[0]) return undefined;
  if (!isData) return Math.abs(changes[0].coefficient) === 1 ? stalledCount(store) : undefined;
  return changes.every(({ hasRate }) => hasRate) ? unknownRate(store) : undefined;
}

function lostInOptimizer(term: Term, context: Context): Finding | undefined {
  const rate = term.inputs[optimizerOf(term.op.name)?.rate ?? -1];
  if (!rate || !term.isSmallFloat) return undefined;
  if (rate.constant === undefined) return unknownRate(term);
  return isTooSmall(rate.constant, term, context) ? tooSmall(term, rate.constant, rate) : undefined;
}

const inOptimizers = forTerms({ optimizer: lostInOptimizer });

const descentExample = (element: string) =>
  exampleOf(
    "tf.ResourceApplyGradientDescent",
    ["tensor<*x!tf_type.resource>", `dense<1.0e-4> : tensor<${element}>`, `tensor<8x${element}>`],
    [],
  );

export const lostUpdate = defineRule({
  id: "precision/lost-update",
  severity: "warning",
  stage: "advice",
  summary: "An update should not be smaller than the rounding step of the state that stores it.",
  why: "In bf16, 1 - 1e-4 is 1, even if the subtraction is done in f32 and only its result is narrowed. A thousand such updates leave a weight at 1.0 in place of 0.9, and an average with a decay of 0.999 never moves. State is a variable, a loop's carry, or an argument that comes back updated. Kahan's summation and stochastic rounding are not reported.",
  examples: examplePair(descentExample, "bf16", "f32"),
  options: {
    minHalfSteps: {
      default: 1,
      description:
        "The least rate of an update, in halves of the type's step above 1. One half is 0.0039 in bf16, and 0.00049 in f16.",
    },
  },
  checkModule: oncePerMessage((module: Module, context: Context) => [
    ...inOptimizers(module, context),
    ...findInUpdates(module, (update) => lost(update, context)),
  ]),
});
