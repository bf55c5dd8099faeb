import { magnitudeOf } from "../../analysis/numbers/interval.ts";
import { numbersAround } from "../../analysis/numbers/numbers.ts";
import { isAny, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { showRange, showReal } from "../../diagnostics/real-numbers.ts";
import { oncePerCause } from "../checks/cause.ts";
import { INT8_STEPS, LIMITS } from "../checks/quant/harm.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const keepsSize = isAny("move", "convert", "reorder", "slice", "join");

/** How large the program makes a tensor: by its constants and functions, or by scaling a layer's result to pixels. */
function sizeOf(term: Term): number {
  if (term.range.reached) return magnitudeOf(term.range.reached);
  const scalings = sourcesOf(term, keepsSize).filter(({ operator }) => operator === "multiply");
  const factors = scalings.flatMap(({ inputs, range }) =>
    inputs.flatMap(({ core, range: { reached } }) =>
      core.operator === "constant" && reached ? Math.min(magnitudeOf(reached), range.factor) : [],
    ),
  );
  return Math.max(0, ...factors);
}

const isScores = (term: Term): boolean => sourcesOf(term, keepsSize).some(isAny("sigmoid", "softmax", "tanh"));

const detections = (size: string) =>
  inFunction(
    "%boxes: tensor<4xf32>, %logits: tensor<2xf32>",
    `%size = "tf.Const"() {value = dense<${size}> : tensor<f32>} : () -> tensor<f32>`,
    '%axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>',
    '%scaled = "tf.Mul"(%boxes, %size) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>',
    '%scores = "tf.Sigmoid"(%logits) : (tensor<2xf32>) -> tensor<2xf32>',
    '%joined = "tf.ConcatV2"(%scaled, %scores, %axis) : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<6xf32>',
  );

export const int8JoinedRanges = defineRule({
  id: "target/int8-joined-ranges",
  severity: "warning",
  stage: "target",
  targets: ["tflite-int8"],
  summary: "On tflite-int8, scores are not joined with numbers that are far larger.",
  why: "A joined tensor has one scale, which its largest part sets. Scores in [0, 1] beside box coordinates in [0, 640] then get less than one step, and all come out as 0. The converter gives no diagnostic.",
  options: {
    fewestSteps: { default: LIMITS.fewestSteps, description: "Scores that would get fewer steps are reported." },
  },
  examples: examplePair(detections, "640.0", "1.5"),
  checkModule: (module, { options }) =>
    oncePerCause(numbersAround(module.root).computing("join"), (term) => {
      if (!term.format) return undefined;
      const [wide] = term.inputs.map((input) => ({ input, size: sizeOf(input) })).sort((a, b) => b.size - a.size);
      const stepsOf = ({ range }: Term) => ((range.greatest - range.least) * INT8_STEPS) / (wide?.size ?? 0);
      const scores = term.inputs.find((input) => stepsOf(input) < options.fewestSteps && isScores(input));
      if (!wide || !scores || !Number.isFinite(wide.size)) return undefined;
      const size = showReal(wide.size, 3);
      return {
        key: size,
        at: term.op,
        message: `${term.op.name} joins scores in ${showRange([scores.range.least, scores.range.greatest])} with numbers of about ${size}, so in int8 all the scores share ${showReal(stepsOf(scores), 2)} steps`,
        related: [
          { at: scores.core.op, message: "the scores" },
          { at: wide.input.core.op, message: `numbers of about ${size}` },
        ],
        notes: [`the result has one scale: ${size} / ${INT8_STEPS} steps = ${showReal(wide.size / INT8_STEPS, 3)}`],
        help: "return the two as separate outputs, or keep the large one in [0, 1] and scale it after the model has run",
      };
    }),
});
