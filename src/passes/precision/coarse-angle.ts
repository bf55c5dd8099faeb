import { exactIntegerLimit } from "../../analysis/conversion-loss.ts";
import { summandCount } from "../../analysis/numbers/counts.ts";
import { absolute, magnitudeOf } from "../../analysis/numbers/interval.ts";
import { lostPositionsIn } from "../../analysis/numbers/positions.ts";
import { isAny, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { stepAt } from "../../ast/float-formats.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { hloExample } from "../checks/precision/examples.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { forTerms } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

type Context = RuleContext<{ maxError: number }>;

const buildsAngle = isAny(
  ...(["move", "convert", "reorder", "slice", "gather", "join", "either", "negate"] as const),
  ...(["multiply", "divide", "add", "subtract", "dot"] as const),
);

const isOuterProduct = (term: Term) => term.operator === "dot" && summandCount(term) === 1;
const passes = (term: Term) => buildsAngle(term) && (term.operator !== "dot" || isOuterProduct(term));

/**
 * How large a term that grows with a position gets. It is infinite for integers that arrive at run time. Frequencies
 * that are not known are taken to start at 1, as they do in every position embedding.
 */
function peakOf(term: Term, depth = 12): number | undefined {
  const { range, operator, inputs, type } = term;
  if (term.constant !== undefined) return undefined;
  if (range.reached && magnitudeOf(range.reached) > 1) return magnitudeOf(range.reached);
  if (type?.kind === "integer") return type.width > 16 && magnitudeOf(range) >= 2 ** 31 - 1 ? Infinity : undefined;
  if (range.reached || depth === 0 || !passes(term)) return undefined;
  const sides = inputs.slice(0, operator === "gather" || operator === "slice" || operator === "divide" ? 1 : 2);
  const peaks = sides.map((side) => peakOf(side, sides.length > 1 ? depth >> 1 : depth - 1));
  const at = peaks.findIndex((peak) => peak !== undefined);
  const [peak, other] = [peaks[at], inputs[1 - at]?.range.reached];
  if (peak === undefined || !other) return peak;
  if (operator === "divide") return peak / (absolute(other).least || 1);
  return operator === "multiply" || operator === "dot" ? peak * magnitudeOf(other) : peak;
}

const isExact = ({ range, type }: Term) => magnitudeOf(range) <= range.grain * (exactIntegerLimit(type) ?? 0);

function coarse(wave: Term, { options }: Context): Finding | undefined {
  const [angle] = wave.inputs;
  const path = sourcesOf(angle, passes);
  // Positions that are lost as they are cast have their own finding.
  if (!angle || !path.some((term) => term.isSmallFloat) || path.some(lostPositionsIn)) return undefined;
  const peak = peakOf(angle, 64);
  const small = path.findLast(
    (term) => term.isSmallFloat && !isExact(term) && term.core.operator !== "constant" && (peakOf(term, 64) ?? 0) > 1,
  );
  if (peak === undefined || !small?.format) return undefined;
  const error = stepAt(peak, small.format) / 2;
  if (error <= options.maxError) return undefined;
  const { typeName, type } = small;
  return {
    at: small.op,
    message:
      peak === Infinity
        ? `${small.op.name} rounds positions to ${typeName} on their way to ${wave.op.name}, and from ${exactIntegerLimit(type)} up neighbours get the same angle`
        : `${small.op.name} rounds angles of up to ${showNumber(peak, 4)} to ${typeName}, which moves them by up to ${showNumber(error, 2)} radians before ${wave.op.name}`,
    related: [{ at: wave.op, message: "the angle is used here" }],
    help: "compute the angles and their sine and cosine in f32, and narrow only the result",
  };
}

const angleExample = (element: string) =>
  hloExample(
    "tensor<4096xf32>",
    "%0 = iota dim = 0",
    "%1 = multiply %0, %x",
    `%2 = convert %1 : (tensor<4096xf32>) -> tensor<4096x${element}>`,
    `%3 = sine %2 : tensor<4096x${element}>`,
  );

export const coarseAngle = defineRule({
  id: "precision/coarse-angle",
  severity: "warning",
  stage: "advice",
  summary: "Large angles should not be rounded to 16 bits before their sine or cosine is taken.",
  why: "A sine needs its angle to a fraction of a radian, however large the angle is. Near 4096, bf16 has steps of 16, so a rotary embedding for that many positions is 68% off. Narrowing the sine itself costs 0.1%.",
  examples: examplePair(angleExample, "bf16", "f64"),
  options: { maxError: { default: 0.25, description: "The most that rounding may move an angle, in radians." } },
  checkModule: oncePerMessage(forTerms({ wave: coarse })),
});
