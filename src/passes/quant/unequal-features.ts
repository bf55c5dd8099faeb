import { inputSpanOf } from "../../analysis/int8/input-span.ts";
import { jumpOf, whenSuspect } from "../../analysis/int8/layer-measures.ts";
import { showRange, showReal } from "../../diagnostics/real-numbers.ts";
import { oncePerCause } from "../checks/cause.ts";
import { denseLayer } from "../checks/quant/examples.ts";
import { LIMITS, orInt16, quantizedOps, RECALIBRATE } from "../checks/quant/harm.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const NORMALIZE_FIRST =
  "bring the features to one size before they enter the model, not in a Normalization layer inside it";

export const unequalFeatures = defineRule({
  id: "quant/unequal-features",
  severity: "warning",
  stage: "advice",
  finishedOnly: true,
  summary: "One step of a quantized layer's input moves its result by a small share of its range.",
  why: "All the features of a tensor share one scale, which the largest sets. Where one is in the thousands and the others are near 1, the others round to 0, and a normalization inside the model comes too late. The weights of the small features show it, since one step times such a weight is most of the result's range. Models with a share above 2 lost about 73 points of accuracy, and healthy ones had 0.02 or less.",
  options: {
    largestJump: {
      default: LIMITS.jump,
      description: "A step that moves the result by more than this share of its range is reported.",
    },
  },
  examples: examplePair((input) => denseLayer({ input }), "70.0", "0.05"),
  checkModule: (module, { options, viewOf }) =>
    oncePerCause(quantizedOps(module), (op) => {
      const jump = whenSuspect(jumpOf, (value) => value > options.largestJump, op, module);
      if (!jump) return undefined;
      const { operand, input, weight, result, value } = jump;
      return {
        key: input.step,
        at: viewOf(op).operand(op.operands.indexOf(operand)),
        message: `one step of the input of ${op.name} moves its result by ${showReal(value, 2)} times the result's whole range, so its ordinary values are lost`,
        label: `range ${showRange(input.range)}`,
        notes: [
          `step ${showReal(input.step, 3)} × typical weight ${showReal(weight, 3)} = ${showReal(input.step * weight, 3)}, and the result's range is ${showRange(result.range)}`,
        ],
        help:
          (inputSpanOf(operand, module) ? NORMALIZE_FIRST : `${RECALIBRATE}, and keep these features to one size`) +
          orInt16(input),
      };
    }),
});
