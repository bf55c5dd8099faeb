import { type Operator, operatorOf } from "../../analysis/arithmetic.ts";
import { searchBackward } from "../../analysis/flow.ts";
import { quotientExcessOf, rsqrtExcessOf, softmaxStepOf } from "../../analysis/int8/function-measures.ts";
import { jumpOf, whenSuspect } from "../../analysis/int8/layer-measures.ts";
import type { Calibration } from "../../analysis/int8/steps.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import { showRange, showReal } from "../../diagnostics/real-numbers.ts";
import { oncePerCause } from "../checks/cause.ts";
import { quantized } from "../checks/quant/examples.ts";
import { isInt16, LIMITS, orInt16, quantizedOps, RECALIBRATE, USE_SMALL_MASK } from "../checks/quant/harm.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const MOVES = new Set<Operator | undefined>(["move", "requantize"]);
const MASKS = new Set<Operator | undefined>(["add", "subtract", "select"]);

/** A mask stretches the range downward only, where an outlier stretches it both ways. int16 is always symmetric. */
const LOPSIDED = 20;

const beforeMoves = searchBackward(({ op, operand }) => operand === 0 && MOVES.has(operatorOf(op)));

function maskingOp(softmax: Operation, input: Calibration): Operation | undefined {
  const producer = definingOp(beforeMoves(softmax.operands[0]));
  const [min, max] = input.range;
  return MASKS.has(operatorOf(producer)) && (isInt16(input) || -min > LOPSIDED * max) ? producer : undefined;
}

/** The first op with a harm that another rule reports, and that widens all the ranges after it. */
const firstOtherCause = memoize((module: Module) =>
  quantizedOps(module).find(
    (op) =>
      (quotientExcessOf(op)?.value ?? 0) > LIMITS.quotientExcess ||
      (rsqrtExcessOf(op)?.value ?? 0) > LIMITS.rsqrtExcess ||
      whenSuspect(jumpOf, (value) => value > LIMITS.jump, op, module),
  ),
);

const softmaxOver = (scale: string) =>
  exampleOf(
    "tfl.softmax",
    [quantized("1x10", "i8", scale)],
    quantized("1x10", "i8", "0.00390625:-128"),
    "beta = 1.0 : f32",
  );

export const coarseSoftmax = defineRule({
  id: "quant/coarse-softmax",
  severity: "warning",
  stage: "advice",
  finishedOnly: true,
  summary: "The input of a quantized softmax has steps small enough to tell its logits apart.",
  why: "Logits differ by a few units. A large attention mask, one outlier in the calibration data, or calibration on unscaled data stretches their range until they all round to the same number. Models with a step above 5 lost 39 to 74 points of accuracy, and healthy ones had a step below 1.",
  options: {
    largestStep: {
      default: LIMITS.softmaxStep,
      description: "A step of the input, times beta, above this is reported.",
    },
  },
  examples: examplePair(softmaxOver, "15.0", "0.15"),
  checkModule: (module, { options, viewOf }) =>
    oncePerCause(quantizedOps(module), (op) => {
      const { input, value } = softmaxStepOf(op) ?? {};
      if (!input || !value || value <= options.largestStep) return undefined;
      const mask = maskingOp(op, input);
      const hasOtherCause = !mask && (firstOtherCause(module)?.start ?? Infinity) < op.start;
      // quant/implausible-scale reports the largest masks.
      if (hasOtherCause || input.step > LIMITS.largestScale) return undefined;
      return {
        key: mask ? "mask" : "calibration",
        at: viewOf(op).operand(0),
        message: `input of ${op.name} has steps of ${showReal(input.step, 3)}, so logits that differ by less than that may come out equal`,
        label: `range ${showRange(input.range)}`,
        related: mask && [{ at: mask, message: "the mask that sets this range is applied here" }],
        notes: [
          `one step changes a weight by a factor of e^${showReal(value, 3)}, so each output is either all or nothing`,
        ],
        help: mask ? USE_SMALL_MASK : RECALIBRATE + orInt16(input),
      };
    }),
});
