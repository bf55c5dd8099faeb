import { magnitudeOf } from "../../analysis/numbers/interval.ts";
import { numbersAround } from "../../analysis/numbers/numbers.ts";
import { isAny, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import { oncePerCause } from "../checks/cause.ts";
import { INT8_STEPS, LIMITS, USE_SMALL_MASK } from "../checks/quant/harm.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const carriesMask = isAny("add", "subtract", "multiply", "negate", "select", "move", "convert", "slice", "either");

/** The input of a softmax, whether that is one op or is spelt as exp(x - max(x)), which the converter fuses into one. */
function logitsOf({ operator, inputs: [input] }: Term): Term | undefined {
  if (operator !== "exp") return input;
  const [logits, shift] = input?.core.operator === "subtract" ? input.core.inputs : [];
  const isMaximum = sourcesOf(shift, isAny("move", "convert", "maximum")).some(isAny("max"));
  return isMaximum ? logits : undefined;
}

const masked = (mask: string) =>
  inFunction(
    "%scores: tensor<2xf32>",
    `%mask = "tf.Const"() {value = dense<[0.0, ${mask}]> : tensor<2xf32>} : () -> tensor<2xf32>`,
    '%masked = "tf.AddV2"(%scores, %mask) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>',
    '%weights = "tf.Softmax"(%masked) : (tensor<2xf32>) -> tensor<2xf32>',
  );

export const int8Mask = defineRule({
  id: "target/int8-mask",
  severity: "warning",
  stage: "target",
  targets: ["tflite-int8"],
  summary: "On tflite-int8, the mask before a softmax is small enough to share a scale with the scores.",
  why: "Masked and real scores are one tensor, with one scale. A mask of -1e9 makes its steps millions wide, so every real score rounds to 0 and attention becomes uniform. The converter gives no diagnostic. A mask of -30 hides a position just as well.",
  options: {
    largestStep: {
      default: LIMITS.softmaxStep,
      description: "A mask that would give the softmax a larger input step is reported.",
    },
  },
  examples: examplePair(masked, "-1.0e+9", "-30.0"),
  checkModule: (module, { options }) =>
    oncePerCause(numbersAround(module.root).computing("softmax", "logSoftmax", "exp"), (term) => {
      const logits = logitsOf(term);
      if (!logits?.format) return undefined;
      const limit = options.largestStep * INT8_STEPS;
      const mask = sourcesOf(logits, carriesMask).find(
        ({ operator, format, range }) =>
          operator === "constant" && format && range.reached && magnitudeOf(range.reached) > limit,
      );
      // A mask that is an input has no known range, and only its factor shows.
      const size = logits.range.reached ? magnitudeOf(logits.range.reached) : logits.range.factor;
      if (!mask || !(size > limit)) return undefined;
      const written = magnitudeOf(mask.range.reached ?? mask.range);
      const step = showReal(Math.min(size, written) / INT8_STEPS, 3);
      return {
        key: written,
        at: term.op,
        message: `a mask of size ${showReal(written, 3)} reaches this softmax, so in int8 its input has steps of ${step} and the real scores all round to one value`,
        related: [{ at: mask.op, message: "the mask's value" }],
        notes: [`the scores share one scale with the mask: its range / ${INT8_STEPS} steps = ${step}`],
        help: USE_SMALL_MASK,
      };
    }),
});
