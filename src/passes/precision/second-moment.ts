import { optimizerOf } from "../../analysis/arithmetic.ts";
import type { Summand } from "../../analysis/numbers/algebra.ts";
import type { Numbers } from "../../analysis/numbers/numbers.ts";
import { findUser, isAny, isSameData, sourcesOf, squaredIn } from "../../analysis/numbers/search.ts";
import type { Update } from "../../analysis/numbers/state.ts";
import { updatesOf, wideUpdatesOf } from "../../analysis/numbers/state.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import type { Module } from "../../ast/operation.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { averageExample } from "../checks/precision/examples.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { forTerms } from "../checks/precision/terms.ts";
import { findInUpdates, keepStateWide, lastsAcrossSteps } from "../checks/precision/updates.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

const isSquare = ({ above, below }: Summand): boolean =>
  below.length === 0 &&
  (above.length === 2 ? isSameData(above[0], above[1]) : above.length === 1 && above.some(squaredIn));

function vanishing(store: Term, small: Term, rate: number): Finding {
  const least = Math.sqrt((small.format?.smallestSubnormal ?? 0) / 2 / rate);
  const product = rate === 1 ? "its square" : `${showNumber(rate, 2)} times its square`;
  const { op } = store;
  return {
    message: `${op.name} averages squared gradients that pass through ${small.typeName}, where those of any gradient below ${showNumber(least, 2)} are 0`,
    notes: [`for such a gradient ${product} underflows, so the update is divided by the epsilon alone`],
    help: small.type === store.type ? keepStateWide(store) : "cast the gradient to f32 before it is squared",
  };
}

const leadsToSquare = isAny("move", "convert", "multiply");

function inUpdate(update: Update, context: RuleContext): Finding | undefined {
  const { store, kept, changes } = update;
  const [change] = changes;
  if (!change || changes.length > 1 || !isSquare(change) || kept < 0.5) return undefined;
  const rate = Math.abs(change.coefficient);
  if (rate === 0 || (rate > 0.11 && !lastsAcrossSteps(update, context))) return undefined;
  if (store.hasShortRange) return vanishing(store, store, rate);
  const square = sourcesOf(change.term, (term) => leadsToSquare(term) && !squaredIn(term)).find(squaredIn);
  return square?.hasShortRange ? vanishing(store, square, 1) : undefined;
}

const adds = isAny("add", "subtract", "assignAdd");
const addsWide = (term: Term) => adds(term) && !term.isSmallFloat;

/** State in f32 only suffers from a square that is taken in a short type, and most modules have none. */
function updatesAtRisk(numbers: Numbers): readonly Update[] {
  const hasShortSquare = numbers
    .computing("square", "multiply", "power")
    .some((term) => term.hasShortRange && squaredIn(term) && findUser(term, addsWide, leadsToSquare));
  return hasShortSquare ? [...updatesOf(numbers), ...wideUpdatesOf(numbers)] : updatesOf(numbers);
}

function inOptimizer(term: Term): Finding | undefined {
  const { averagesSquares, decays } = optimizerOf(term.op.name) ?? {};
  if (!averagesSquares || !term.hasShortRange) return undefined;
  const decay = term.inputs[decays?.beta2 ?? decays?.rho ?? -1]?.constant ?? 0;
  return decay < 1 ? vanishing(term, term, 1 - decay) : undefined;
}

const inOptimizers = forTerms({ optimizer: inOptimizer });

export const secondMoment = defineRule({
  id: "precision/second-moment",
  severity: "warning",
  stage: "advice",
  summary: "An average of squared gradients should not be computed or kept in f16.",
  why: "f16 flushes everything up to 3e-8 to zero. Adam adds 0.001 times the squared gradient, so for gradients of 1e-3 its second moment stays 0, and the update is divided by the epsilon alone. bf16 has the range of f32, and is not reported.",
  examples: examplePair((type) => averageExample(type, "0.999", "0.001", "%square"), "f16", "f32"),
  checkModule: oncePerMessage((module: Module, context: RuleContext) => [
    ...inOptimizers(module, context),
    ...findInUpdates(module, (update) => inUpdate(update, context), updatesAtRisk),
  ]),
});
