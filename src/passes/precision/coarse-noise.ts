import { between } from "../../analysis/numbers/interval.ts";
import { within } from "../../analysis/numbers/range.ts";
import { findUser, isAny, shapesNoise, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { comesFromTensorFlow, forOperators, forTerms } from "../checks/precision/terms.ts";
import { examplePair, inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

type Context = RuleContext<{ maxRateError: number }>;

const rescales = (term: Term) =>
  shapesNoise(term) && term.inputs.filter((input) => input.constant === undefined).length === 1;

/** A sampler sets the exponent of random bits to that of 1, which gives a float in [1, 2). */
const isUniform = (term: Term) =>
  term.operator === "uniform" || (term.operator === "bitcast" && within(term.range, between(1, 2)));

/** The uniform noise behind a term, and the small float that it is drawn in or cast to. */
function noiseBehind(term: Term | undefined) {
  const path = sourcesOf(term, rescales).filter((each) => each.constant === undefined);
  const small = path.findLast((each) => each.isSmallFloat);
  const drawn = small && path.find(isUniform);
  return drawn && small?.format && { drawn, small, levels: 2 ** small.format.fractionBits };
}

const drawWide = (noise: Term) =>
  comesFromTensorFlow(noise)
    ? "draw the noise with `dtype=tf.float32`, and narrow only what is computed from it"
    : "draw the noise in f32: JAX draws it in the type of the logits or the probability, so cast those first";

function coarseTail(log: Term): Finding | undefined {
  const noise = noiseBehind(log.inputs[0]);
  if (!noise || (log.count ?? Infinity) < noise.levels) return undefined;
  const { drawn, small, levels } = noise;
  // A cast keeps the fine steps near 0. Only Gumbel noise, with its second logarithm, needs those near 1.
  if (drawn !== small && !findUser(log, isAny("log"), rescales)) return undefined;
  return {
    message: `${log.op.name} shapes uniform noise in ${small.typeName}, which has steps of 1/${drawn === small ? levels : 2 * levels}, so the sampler has no tail`,
    related: [{ at: drawn.op, message: "the noise is drawn here" }],
    notes: [`outcomes that are much rarer than 1 in ${levels} are drawn at the wrong rate, or never`],
    help: drawWide(drawn),
  };
}

function coarseRate(compare: Term, { options }: Context): Finding | undefined {
  const at = compare.inputs.findIndex((input) => input.constant !== undefined);
  const [wanted, sample] = [compare.inputs[at]?.constant, compare.inputs[1 - at]];
  if (wanted === undefined || !sample || wanted <= 0 || wanted >= 1) return undefined;
  const noise = noiseBehind(sample);
  if (!noise || noise.drawn !== noise.small || sample.range.least !== 0 || sample.range.greatest > 1) return undefined;
  const actual = Math.ceil(wanted * noise.levels) / noise.levels;
  if (actual - wanted <= options.maxRateError * Math.min(wanted, 1 - wanted)) return undefined;
  return {
    message: `${compare.op.name} compares ${showNumber(wanted, 3)} with uniform noise in ${noise.small.typeName}, which has only ${noise.levels} values, so the probability is ${showNumber(actual, 3)}`,
    related: [{ at: noise.drawn.op, message: "the noise is drawn here" }],
    help: drawWide(noise.drawn),
  };
}

const noiseExample = (element: string) =>
  inFunction(
    "%shape: tensor<1xi32>",
    `%0 = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<5000x${element}>`,
    `%1 = "tf.Log"(%0) : (tensor<5000x${element}>) -> tensor<5000x${element}>`,
  );

export const coarseNoise = defineRule({
  id: "precision/coarse-noise",
  severity: "warning",
  stage: "advice",
  summary: "A sampler should not draw its noise in 16 bits.",
  why: "Uniform noise has 128 values in bf16, and 1,024 in f16. Gumbel noise that is made from it has no tail: 500 draws over 10,000 near-equal classes hit 236 classes in place of 477. A probability of 0.001 becomes 1/128. Dropout at an ordinary rate is not reported.",
  examples: examplePair(noiseExample, "bf16", "f32"),
  options: {
    maxRateError: { default: 0.25, description: "The most that a probability may be off, as a share of itself." },
  },
  checkModule: forTerms({ ...forOperators(["log", "log1p"], coarseTail), compare: coarseRate }),
});
