import { type Summand, sumOf } from "../../analysis/numbers/algebra.ts";
import { magnitudeOf } from "../../analysis/numbers/interval.ts";
import { isWhole } from "../../analysis/numbers/range.ts";
import { isAny, isNoisy, isSmallInteger, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { hloExample } from "../checks/precision/examples.ts";
import { comesFromTensorFlow, forSmallTerms, inputPlace } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** The least constant factor that scales data to an integer type: 7 fills an i4. */
const LEAST_SCALE = 7;
/** Pixels are customarily cut, not rounded. */
const PIXEL_SCALES = [127.5, 255, 256];

const limits = isAny("move", "convert", "clamp", "maximum", "minimum");

/** Adding a half, with or without the sign of the data, rounds to nearest. Adding noise rounds stochastically. */
function rounds({ term, coefficient, above }: Summand): boolean {
  const isHalf = Math.abs(coefficient) % 1 === 0.5 && above.every(isAny("sign"));
  return isHalf || magnitudeOf(term.range) === 0.5 || isNoisy(term);
}

function isScaled({ coefficient, above, below, hasRate }: Summand, cast: Term): boolean {
  if (
    above.length === 0 ||
    (above.every(({ range }) => isWhole(range)) && below.length === 0 && Number.isInteger(coefficient))
  )
    return false;
  const isScale = ({ count }: Term) => count !== cast.count;
  if (hasRate || below.some(isScale) || (above.length > 1 && above.some(isScale))) return true;
  return Math.abs(coefficient) >= LEAST_SCALE;
}

const makesPixels = ({ coefficient }: Summand, { typeName }: Term) =>
  typeName === "ui8" && PIXEL_SCALES.includes(coefficient);

function truncating(cast: Term, context: RuleContext): Finding | undefined {
  const [input] = cast.inputs;
  if (!isSmallInteger(cast) || !input?.format || isWhole(input.range)) return undefined;
  const data = sourcesOf(input, limits).find((term) => !limits(term) && term.constant === undefined);
  const summands = data && !isWhole(data.range) ? sumOf(data) : [];
  if (
    summands.some((each) => rounds(each) || makesPixels(each, cast)) ||
    !summands.some((each) => isScaled(each, cast))
  )
    return undefined;
  const { op, typeName } = cast;
  return {
    at: inputPlace(cast, 0, context),
    message: `${op.name} cuts scaled data to ${typeName} without rounding it, so 0.99 becomes 0`,
    label: "is not rounded",
    notes: ["that doubles the error of quantizing, and shrinks every number toward zero"],
    help: `round before the cast: ${comesFromTensorFlow(cast) ? "`tf.round`" : "in JAX, `jnp.round`"}`,
  };
}

const quantizeExample = (step: string) =>
  hloExample(
    "tensor<8xf32>",
    "%scale = constant dense<127.0>",
    "%0 = multiply %x, %scale",
    `%1 = ${step}`,
    "%2 = convert %1 : (tensor<8xf32>) -> tensor<8xi8>",
  );

export const truncatingCast = defineRule({
  id: "precision/truncating-cast",
  severity: "warning",
  stage: "advice",
  summary: "Scaled data should be rounded before it is cast to 8 bits or fewer.",
  why: "A cast to an integer cuts toward zero. Weights that are quantized so have twice the error, and all shrink: by 2% in i8. A floor, an added half, added noise and the customary `x * 255` of an image are not reported.",
  examples: examplePair(quantizeExample, "minimum %0, %scale", "round_nearest_even %0"),
  checkModule: oncePerMessage(forSmallTerms({ convert: truncating })),
});
