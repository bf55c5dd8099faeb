import { exactIntegerLimit } from "../../analysis/conversion-loss.ts";
import { updatesOf } from "../../analysis/linalg-loops.ts";
import { scaledIn } from "../../analysis/numbers/algebra.ts";
import { summandsOf } from "../../analysis/numbers/counts.ts";
import { tripsOf } from "../../analysis/numbers/loops.ts";
import { findUser, isAny, isLayer, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Update } from "../../analysis/numbers/state.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { dataTypeOf, elementCount } from "../../ast/type-queries.ts";
import { counted } from "../../diagnostics/wording.ts";
import { accumulatingInF32 } from "../checks/fixes.ts";
import {
  comesFromTensorFlow,
  forOperators,
  forSmallTerms,
  inputCauseOf,
  inputPlace,
} from "../checks/precision/terms.ts";
import { findInUpdates, halfStepOf } from "../checks/precision/updates.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

type Context = RuleContext<Record<"maxSumTerms" | "maxF16Terms" | "maxBf16Terms", number>>;

/** The most terms of a total that is rounded after each one. */
function limitFor({ type, typeName }: Term, { options }: Context): number {
  if (typeName === "f16") return options.maxF16Terms;
  return typeName === "bf16" ? options.maxBf16Terms : (exactIntegerLimit(type) ?? Infinity);
}

/** The gradient of a softmax is such a sum, and it is no larger than its largest term. */
const isWeightedAverage = ({ operator, inputs }: Term): boolean =>
  operator === "multiply" && inputs.some((factor) => factor.operator === "softmax");

/** The gradient of a bias or a gain has terms of both signs, so its total stays as small as they are. */
function isGradient(data: Term): boolean {
  if (data.range.least >= 0 || data.range.greatest <= 0) return false;
  return findUser(data, isLayer) !== undefined || sourcesOf(data, () => true).some(isLayer);
}

const stallNote = ({ type }: Term) =>
  `every partial sum is rounded, and a running sum of ones stops at ${exactIntegerLimit(type)}`;

function overflowNote(isMean: boolean, count: number): string {
  if (isMean && count > 65504) return "the count itself overflows f16 to infinity, so the mean comes out as 0 or NaN";
  return `a total beyond 65504 overflows to infinity${isMean ? ", before the mean divides it" : ""}`;
}

function longReduction(term: Term, context: Context): Finding | undefined {
  const {
    operator,
    op,
    typeName,
    inputs: [data],
  } = term;
  if (!data || !term.isSmallFloat || (!term.hasShortRange && operator !== "runningSum")) return undefined;
  const denied =
    typeName === "f16" && comesFromTensorFlow(term) && operator !== "runningSum" && !isWeightedAverage(data);
  const limit = denied ? context.options.maxSumTerms : limitFor(term, context);
  const terms = summandsOf(term);
  if (!terms || (terms.count <= limit && !(denied && terms.dynamic))) return undefined;
  if (operator === "sum" && typeName === "f16" && isGradient(data)) return undefined;
  const amount = terms.count <= limit ? "a dynamic number of values" : counted(terms.count, "value");
  const atLeast = terms.dynamic && terms.count > limit ? "at least " : "";
  return {
    at: inputPlace(term, 0, context),
    message: `${op.name} adds up ${atLeast}${amount} in ${typeName}, which may lose its later terms${term.hasShortRange ? " or overflow" : ""}`,
    label: `accumulated in ${typeName}`,
    notes: [stallNote(term), ...(typeName === "f16" ? [overflowNote(operator === "mean", terms.count)] : [])],
    help: `cast the input to f32, and the result back to ${typeName} if it fits`,
    cause: inputCauseOf(term),
    fix: accumulatingInF32(context.viewOf(op), term.type),
  };
}

function accumulating(term: Term, amount: string): Finding {
  return {
    message: `${term.op.name} adds up ${amount} in ${term.typeName}, which may lose its later terms`,
    notes: [stallNote(term)],
    help: `keep the total in f32, and cast it to ${term.typeName} at the end`,
  };
}

/** However the indices fall, some slot gets at least the average number of updates. */
function collisions(term: Term, context: Context): Finding | undefined {
  const [updates, indices] = term.operator === "assignRows" ? term.inputs.slice(1) : term.inputs;
  const variable = dataTypeOf(term.inputs[0]?.value);
  const slots = term.count ?? (variable?.kind === "tf" ? elementCount(variable.subtypes[0]) : undefined);
  const count = updates?.count || indices?.count;
  if (!term.isSmallFloat || !slots || !count || count / slots <= limitFor(term, context)) return undefined;
  return accumulating(term, `${counted(Math.ceil(count / slots), "value")} or more for one slot`);
}

function loopTotal({ store, state, kind, kept, changes }: Update, context: Context): Finding | undefined {
  const { loop } = kind === "carry" ? state : store;
  const trips = loop && store.isSmallFloat && kept === 1 ? tripsOf(loop) : undefined;
  if (!loop || !trips || trips <= limitFor(store, context)) return undefined;
  // Kahan's summation adds a second carry. A total of tiny changes is reported by precision/lost-update.
  const isCompensated =
    changes.some((change) => scaledIn(change)?.operator === "carry") && findUser(store, isAny("subtract"));
  if (isCompensated || changes.every(({ coefficient }) => Math.abs(coefficient) < halfStepOf(store))) return undefined;
  const cause = { at: loop.op, message: `this loop runs ${counted(trips, "time")}` };
  return { ...accumulating(store, `${counted(trips, "value")} across a loop`), cause };
}

/** A product of linalg keeps its total in the element type of its output, unlike those of tf and StableHLO. */
function longProduct(term: Term, context: Context): Finding | undefined {
  const count = term.isSmallFloat && dialectOf(term.op.name) === "linalg" ? updatesOf(term.op) : undefined;
  if (!count || count <= limitFor(term, context)) return undefined;
  const help = `give it an f32 output, and narrow that to ${term.typeName} afterwards`;
  return { ...accumulating(term, counted(count, "product")), help };
}

const inOps = forSmallTerms({
  convolution: longProduct,
  ...forOperators(["sum", "mean", "runningSum"], longReduction),
  ...forOperators(["scatterAdd", "assignRows"], collisions),
});

const example = (type: string) =>
  exampleOf("tf.Sum", [`tensor<5000x3x${type}>`, "dense<0> : tensor<i32>"], `tensor<3x${type}>`);

export const longSum = defineRule({
  id: "precision/long-sum",
  severity: "warning",
  stage: "advice",
  summary: "A long sum or mean should not accumulate in f16, nor a cumulative sum, a loop or a scatter in f16 or bf16.",
  why: "A running total stops growing once its terms fall below its rounding step: 5000 ones add up to 2048 in f16, and their cumulative sum ends at 256 in bf16. Beyond 65504 an f16 total, or the count that a mean divides by, is infinite. Sum and Mean are on the f16 deny list of TensorFlow's automatic mixed precision; in bf16 they are sound. A loop's carry, the output of a linalg product or reduction, and the slots of a scatter are rounded after every term, in either type. The f16 gradient of a bias, whose terms have both signs, is not reported.",
  references: ["tensorflow:tensorflow/core/grappler/optimizers/auto_mixed_precision_lists.h"],
  examples: examplePair(example, "f16", "f32"),
  options: {
    maxSumTerms: {
      default: 256,
      description: "The most terms of an f16 Sum or Mean in tf or tfl. A dynamic dimension counts as more.",
    },
    maxF16Terms: {
      default: 2048,
      description: "The most terms of an f16 cumulative sum, loop, scatter or StableHLO reduction.",
    },
    maxBf16Terms: { default: 256, description: "The most terms of a bf16 cumulative sum, loop or scatter." },
  },
  checkModule: (module, context: Context) => [
    ...inOps(module, context),
    ...findInUpdates(module, (update) => loopTotal(update, context)),
  ],
});
