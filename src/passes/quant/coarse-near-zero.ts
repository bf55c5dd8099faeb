import {
  type CoarsenessAtZero,
  logLossOf,
  quotientExcessOf,
  rsqrtExcessOf,
} from "../../analysis/int8/function-measures.ts";
import type { Operation } from "../../ast/operation.ts";
import { showRange, showReal } from "../../diagnostics/real-numbers.ts";
import { oncePerCause } from "../checks/cause.ts";
import { quantized } from "../checks/quant/examples.ts";
import { LIMITS, quantizedOps } from "../checks/quant/harm.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

interface SteepFunction {
  readonly measure: (op: Operation) => CoarsenessAtZero | undefined;
  readonly limit: "largestLogLoss" | "largestRsqrtExcess" | "largestQuotientExcess";
  readonly operand: number;
  readonly role: string;
  /** The result for the least input that is not 0. */
  readonly formula: (step: string) => string;
  readonly help: string;
}

const STEEP: Readonly<Record<string, SteepFunction>> = {
  "tfl.log": {
    measure: logLossOf,
    limit: "largestLogLoss",
    operand: 0,
    role: "input",
    formula: (step) => `log(${step})`,
    help: "take the logarithm before the data enters the model, as part of its preprocessing",
  },
  "tfl.rsqrt": {
    measure: rsqrtExcessOf,
    limit: "largestRsqrtExcess",
    operand: 0,
    role: "input",
    formula: (step) => `1/√${step}`,
    help: "normalize each sample before it enters the model, so that quiet and loud samples arrive at one size",
  },
  "tfl.div": {
    measure: quotientExcessOf,
    limit: "largestQuotientExcess",
    operand: 1,
    role: "divisor",
    formula: (step) => `largest numerator / ${step}`,
    help: "divide before the data enters the model, or train with a constant added to the divisor",
  },
};

const logOver = (scale: string) =>
  exampleOf("tfl.log", [quantized("8", "i8", `${scale}:-128`)], quantized("8", "i8", "0.07"));

export const coarseNearZero = defineRule({
  id: "quant/coarse-near-zero",
  severity: "warning",
  stage: "advice",
  finishedOnly: true,
  summary: "The quantized input of a log or an rsqrt, or a divisor, can hold the small values that calibration saw.",
  why: "These functions change fastest near zero, where a quantized tensor has nothing between 0 and one step. The range of the result tells how small the input was in calibration. Where that is far below one step, those inputs are all 0 once quantized. Such models lost 40 to 76 points of accuracy. A single zero in the calibration data can also stretch the range of a log, and then does little harm.",
  options: {
    largestLogLoss: {
      default: LIMITS.logLoss,
      description: "The share of a log's range that may lie below the log of one input step.",
    },
    largestRsqrtExcess: {
      default: LIMITS.rsqrtExcess,
      description: "How many times an rsqrt's largest result may exceed that of one input step.",
    },
    largestQuotientExcess: {
      default: LIMITS.quotientExcess,
      description: "How many times a quotient may exceed the largest numerator over one step of the divisor.",
    },
  },
  examples: examplePair(logOver, "20.0", "0.001"),
  checkModule: (module, { options, viewOf }) =>
    oncePerCause(quantizedOps(module), (op) => {
      const steep = STEEP[op.name];
      const found = steep?.measure(op);
      if (!steep || !found || !(found.value > options[steep.limit])) return undefined;
      const step = showReal(found.input.step, 3);
      return {
        key: op.name,
        at: viewOf(op).operand(steep.operand),
        message: `${steep.role} of ${op.name} has steps of ${step}, but calibration saw far smaller values, which now round to 0`,
        label: `range ${showRange(found.input.range)}`,
        notes: [
          `the scale is one step, which gives ${steep.formula(step)} = ${showReal(found.atOneStep, 3)}, and the result was calibrated as far as ${showReal(found.seen, 3)}`,
        ],
        help: steep.help,
      };
    }),
});
