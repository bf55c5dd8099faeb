import { isNotANumber, isShare, isSigmoid } from "../../analysis/numbers/idioms.ts";
import { isAny, isLimit, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { hloExample } from "../checks/precision/examples.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { comesFromTensorFlow, forOperators, forTerms, inputPlace } from "../checks/precision/terms.ts";
import { halfStepOf } from "../checks/precision/updates.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

const LARGEST_EPSILON = 0.01;

const isProbability = (term: Term) => term.operator === "softmax" || isShare(term) || isSigmoid(term);
const picksOrLimits = isAny("move", "convert", "slice", "gather", "clamp", "maximum", "minimum", "negate");
const isComplement = ({ operator, inputs }: Term) => operator === "subtract" && inputs[0]?.constant === 1;
const fillsNaN = ({ operator, inputs }: Term) => operator === "select" && inputs.some(isNotANumber);
const shifts = ({ operator, inputs }: Term) =>
  operator === "add" && inputs.some((input) => input.constant !== undefined);

/** Data that is held between a tiny epsilon and 1 is meant as a probability, and 1 is what rounding made of 1 - epsilon. */
function clipsToProbability(term: Term): boolean {
  return isLimit(term) && term.range.least > 0 && term.range.least < LARGEST_EPSILON && term.range.greatest === 1;
}

function infiniteLog(term: Term, context: RuleContext): Finding | undefined {
  const [input] = term.inputs;
  const path = sourcesOf(input, (each) => picksOrLimits(each) || isComplement(each) || shifts(each) || fillsNaN(each));
  const probability = path.find(isProbability) ?? path.find(clipsToProbability);
  const nearOne = term.operator === "log1p" || path.some(isComplement);
  const small = path.find((each) => each.constant === undefined && (nearOne ? each.isSmallFloat : each.hasShortRange));
  if (!probability || !small?.format || input?.range.least !== (term.operator === "log" ? 0 : -1)) return undefined;
  const lost = nearOne ? halfStepOf(small) / 2 : small.format.smallestSubnormal / 2;
  const isBinary = isSigmoid(probability) || !isProbability(probability);
  const stable = isBinary ? "log_sigmoid" : "log_softmax";
  const when = isProbability(probability)
    ? `once the logits differ by ${showNumber(-Math.log(lost), 3)}`
    : "at its upper limit, since that is 1";
  return {
    at: inputPlace(term, 0, context),
    message: `${term.op.name} takes the logarithm of ${nearOne ? "1 minus " : ""}a probability in ${small.typeName}, which is -infinity ${when}`,
    label: "can be 0",
    related: [{ at: probability.op, message: "the probability is computed here" }],
    notes: [
      `a probability within ${showNumber(lost, 1)} of ${Number(nearOne)} is ${Number(nearOne)} in ${small.typeName}`,
    ],
    help: comesFromTensorFlow(term)
      ? `compute it from the logits: \`tf.${isBinary ? "math" : "nn"}.${stable}\`, or a Keras loss with \`from_logits=True\``
      : `compute it from the logits: in JAX, \`jax.nn.${stable}\``,
  };
}

export const logOfProbability = defineRule({
  id: "precision/log-of-probability",
  severity: "warning",
  stage: "advice",
  summary: "A probability should not be rounded to 0 or 1 on its way to a logarithm.",
  why: "An f16 softmax or sigmoid is 0 once a logit is 17.3 below the largest, and its logarithm is -infinity: for logits of deviation 4, one in twenty is. `1 - p` is 0 far sooner, in bf16 too. A limit or an epsilon that keeps the input above 0 in its type is accepted.",
  examples: examplePair((type) => hloExample(`tensor<8x${type}>`, "%0 = logistic %x", "%1 = log %0"), "f16", "f32"),
  checkModule: forTerms(forOperators(["log", "log1p"], infiniteLog)),
});
