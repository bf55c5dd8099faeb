// Whether the input of a steep function is fine enough for the results that calibration saw.
import { asFloat } from "../../ast/attribute-queries.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { perTensorOf } from "../../ast/quantized.ts";
import { type Calibration, calibrationIn, calibrationOut, DEAD_RANGE, largestOf, storedSource } from "./steps.ts";

export interface Coarseness {
  /** Of the argument, or of the divisor. */
  readonly input: Calibration;
  readonly value: number;
}

export interface CoarsenessAtZero extends Coarseness {
  /** The result of the least argument that is not 0: one step. */
  readonly atOneStep: number;
  /** The most extreme result that calibration saw. */
  readonly seen: number;
}

/** The step of a softmax's exponent. Two inputs that are a step apart get weights in the ratio e^step. */
export function softmaxStepOf(op: Operation): Coarseness | undefined {
  const input = op.name === "tfl.softmax" || op.name === "tfl.log_softmax" ? calibrationIn(op.operands[0]) : undefined;
  return input && { input, value: input.step * (asFloat(op.attributes.get("beta")) ?? 1) };
}

function calibrationsOf(op: Operation, name: string, operand: number) {
  const input = op.name === name ? calibrationIn(op.operands[operand]) : undefined;
  const result = input && calibrationOut(op.results[0]);
  return input && result && { input, result };
}

/** The share of a logarithm's range that lies below the logarithm of one step. */
export function logLossOf(op: Operation): CoarsenessAtZero | undefined {
  const { input, result } = calibrationsOf(op, "tfl.log", 0) ?? {};
  if (!input || !result) return undefined;
  const [atOneStep, seen] = [Math.log(input.step), result.range[0]];
  return { input, atOneStep, seen, value: Math.min(1, Math.max(0, (atOneStep - seen) / result.width)) };
}

/** How many times the largest result of an rsqrt exceeds that of one step. */
export function rsqrtExcessOf(op: Operation): CoarsenessAtZero | undefined {
  const { input, result } = calibrationsOf(op, "tfl.rsqrt", 0) ?? {};
  if (!input || !result) return undefined;
  const [atOneStep, seen] = [1 / Math.sqrt(input.step), result.range[1]];
  return { input, atOneStep, seen, value: seen / atOneStep };
}

/** How many times the largest quotient exceeds the largest numerator over one step of the divisor. */
export function quotientExcessOf(op: Operation): CoarsenessAtZero | undefined {
  const { input, result } = calibrationsOf(op, "tfl.div", 1) ?? {};
  const numerator = input && calibrationIn(op.operands[0]);
  if (!input || !result || !numerator) return undefined;
  const [atOneStep, seen] = [largestOf(numerator) / input.step, largestOf(result)];
  return { input, atOneStep, seen, value: seen / atOneStep };
}

/** The ops that give their operands the scale of their result. A uint8 concatenation does so itself. */
export const RESCALERS = [
  "tfl.quantize",
  "tfl.concatenation",
  "stablehlo.uniform_quantize",
  "quant.qcast",
  "quantfork.qcast",
  "quantization.qcast",
];

/**
 * How many steps of the result's scale the whole range of an operand covers.
 * Undefined where it keeps a quarter of those that its storage has, since a few bits have few steps by design.
 */
export function rescalingOf(operand: Value | undefined, result: Value | undefined) {
  const [from, to] = [perTensorOf(storedSource(operand)), perTensorOf(result)];
  if (!from || !to || from.range[1] - from.range[0] < DEAD_RANGE) return undefined;
  const value = (from.range[1] - from.range[0]) / to.scale;
  const available = Math.min(...[from, to].map(({ storage }) => storage.max - storage.min));
  return value < available / 4 ? { from, to, value } : undefined;
}

/** The rescaling of the operand that keeps the fewest steps. */
export const stepsKeptBy = ({ name, operands, results }: Operation) =>
  (RESCALERS.includes(name) ? operands : [])
    .flatMap((operand) => rescalingOf(operand, results[0]) ?? [])
    .sort((a, b) => a.value - b.value)[0];
