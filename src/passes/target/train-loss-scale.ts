import { isRunTimeScalar, productOf, scaledIn } from "../../analysis/numbers/algebra.ts";
import { summandCount } from "../../analysis/numbers/counts.ts";
import { findUser, isAny, isLayer } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { smallestNormal } from "../../ast/float-formats.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { hloExample } from "../checks/precision/examples.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { forOperators, forSmallTerms } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

type Context = RuleContext<{ minFactor: number; minLossScale: number }>;

const isFloatTerm = ({ format }: Term) => format !== undefined;

const scaleTheLoss = ({ op }: Term) =>
  dialectOf(op.name) === "tf"
    ? "scale the loss: in Keras, wrap the optimizer in `LossScaleOptimizer` and differentiate `optimizer.scale_loss(loss)`"
    : "multiply the f32 loss by a scale such as 32768, and divide the gradients by it once they are f32";

/** Reports a gradient where it first has both a type of short range and too small a factor. */
function unscaled(term: Term, { options }: Context): Finding | undefined {
  const factor = term.hasShortRange ? term.range.factor : 1;
  if (!term.format || !(factor > 0 && factor < options.minFactor) || term.constant !== undefined) return undefined;
  if (
    term.inputs.some(
      (input) => input.hasShortRange && input.constant === undefined && input.range.factor < options.minFactor,
    )
  )
    return undefined;
  // Raw input, such as 16-bit audio, is scaled down because it is large.
  const isInput = scaledIn(productOf(term))?.operator === "argument";
  if (isInput || !findUser(term, isLayer, isFloatTerm)) return undefined;
  const { op, typeName, format } = term;
  return {
    message: `${op.name} puts gradients that carry a factor of ${showNumber(factor, 2)} into ${typeName}, which loses digits below ${showNumber(smallestNormal(format), 2)}`,
    notes: [
      `an error below ${showNumber(format.smallestSubnormal / 2 / factor, 2)} gives a gradient of 0; such a factor usually comes from the mean in a loss`,
    ],
    help: scaleTheLoss(term),
  };
}

const isInForwardPass = isAny("dot", "convolution", "exp", "softmax", "logSoftmax", "crossEntropy", "sigmoid", "tanh");
const isWidening = ({ operator, hasShortRange, format }: Term) =>
  operator === "convert" && format !== undefined && !hasShortRange;

function unscaledEarly(term: Term, { options }: Context): Finding | undefined {
  if (!term.hasShortRange || !term.format) return undefined;
  const widening = term.users.length === 1 ? findUser(term, isWidening, isAny("move")) : undefined;
  if (!widening) return undefined;
  const { coefficient, above, below } = productOf(term);
  const [gradient] = above;
  const [divisor] = below;
  const isDynamic =
    below.length === 1 &&
    (divisor?.operator === "argument" || divisor?.operator === "read") &&
    isRunTimeScalar(divisor);
  const isStatic = below.length === 0 && coefficient > 0 && coefficient <= 1 / options.minLossScale;
  if (!gradient || above.length > 1 || !(isDynamic || isStatic)) return undefined;
  // A mean divides a sum by its count, and its gradient spreads one number over many.
  if (gradient.count !== term.count || (gradient.operator === "sum" && summandCount(gradient) === 1 / coefficient))
    return undefined;
  if (findUser(widening, isInForwardPass, isFloatTerm)) return undefined;
  const { op, typeName, format } = term;
  return {
    message: `${op.name} divides by a loss scale${isStatic ? ` of ${showNumber(1 / coefficient, 5)}` : ""} in ${typeName}, before the gradient is widened`,
    related: [{ at: widening.op, message: `widened to ${widening.typeName} only here` }],
    notes: [
      `the scale kept gradients below ${showNumber(format.smallestSubnormal / 2, 1)} from becoming 0, and now they do`,
    ],
    help: "cast the gradient to f32 first, and divide afterwards",
  };
}

const unscaleExample = (type: string) =>
  hloExample(
    `tensor<8x${type}>`,
    "%scale = constant dense<32768.0>",
    "%0 = divide %x, %scale",
    `%1 = convert %0 : (tensor<8x${type}>) -> tensor<8xf32>`,
  );

export const trainLossScale = defineRule({
  id: "target/train-loss-scale",
  severity: "warning",
  stage: "target",
  targets: ["train"],
  summary: "On train, f16 gradients need a loss scale for as long as they are f16.",
  why: "f16 loses digits below 6.1e-5, and everything up to 3e-8. The gradient of a mean over a million elements starts a million times smaller than the error, and without a loss scale it comes out 83% off. Dividing by the scale before the cast to f32 brings the same loss back. A step whose scale is a variable or an argument is taken to be scaled well.",
  examples: examplePair(unscaleExample, "f16", "bf16"),
  options: {
    minFactor: { default: 2 ** -14, description: "The least constant factor of a gradient in f16 or an 8-bit float." },
    minLossScale: { default: 1024, description: "The least constant divisor that is taken for a loss scale." },
  },
  checkModule: oncePerMessage(
    forSmallTerms({
      convert: unscaled,
      select: unscaled,
      ...forOperators(
        ["multiply", "divide"],
        (term, context: Context) => unscaledEarly(term, context) ?? unscaled(term, context),
      ),
    }),
  ),
});
