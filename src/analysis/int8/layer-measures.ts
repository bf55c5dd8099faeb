// What the scales and weights of a quantized layer say of its calibration. docs/quantization.md has the evidence.
import type { Module, Operation, Value } from "../../ast/operation.ts";
import { uniformTypeOf } from "../../ast/quantized.ts";
import { elementCount, shapeOf } from "../../ast/type-queries.ts";
import { layerFacts } from "../tflite-layer.ts";
import { type InputSpan, inputSpanOf } from "./input-span.ts";
import { type Calibration, calibrationIn, calibrationOut, DEAD_RANGE, isConstant, storedSource } from "./steps.ts";
import { channelLimits, GLANCE, greatestOf, medianOf, STUDY, sampleChannels, sampleSizes } from "./stored-weights.ts";

/** How far the whole range of a model's input can move the result of a first layer. */
export interface Reach {
  readonly from: InputSpan;
  /** The largest sum of a channel's weights, without their signs. */
  readonly gain: number;
  readonly result: Calibration;
  /** The share of the result's range. A healthy layer has about 1 or more. */
  readonly value: number;
}

/** How far one step of its input moves the result of a layer, or of a product with a constant. */
export interface Jump {
  readonly operand: Value;
  readonly input: Calibration;
  /** The largest weight of the median channel, or the median size of the constant. */
  readonly weight: number;
  readonly result: Calibration;
  /** The share of the result's range. A healthy layer has 0.02 or less. */
  readonly value: number;
}

/** How well one scale serves all the channels of a layer's weights. */
export interface Balance {
  readonly weights: Value;
  readonly step: number;
  /** How many channels were looked at, and how many of them hold nothing but zeros. */
  readonly channels: number;
  readonly empty: number;
  /** Whether the empty channels look pruned, and not rounded away. */
  readonly isPruned: boolean;
  /** The largest stored weight of the median channel. A healthy layer has 10 or more. */
  readonly value: number;
}

function partsOf(op: Operation) {
  const facts = op.status === "read" ? layerFacts(op.name) : undefined;
  const weights = facts && storedSource(op.operands[facts.operands.weights]);
  const type = uniformTypeOf(weights);
  if (!facts || !weights || !type || !isConstant(weights)) return undefined;
  return { axis: facts.axis, operand: op.operands[facts.operands.input], weights, type };
}

/** Undefined too for a result that was always zero, as behind a dead ReLU. */
function liveResultOf(op: Operation): Calibration | undefined {
  const result = calibrationOut(op.results[0]);
  return result && result.width > DEAD_RANGE ? result : undefined;
}

export function reachOf(op: Operation, module: Module, budget = STUDY): Reach | undefined {
  const parts = partsOf(op);
  const from = inputSpanOf(parts?.operand, module);
  const result = from && calibrationOut(op.results[0]);
  if (!parts || !from?.calibration || !result) return undefined;
  const { weights, axis, type } = parts;
  const sums = sampleChannels(weights, axis, module, budget)?.map(({ sum }) => sum);
  // Without the weights, the most that they can add up to still shows the worst cases.
  const fanIn = (elementCount(weights.type) ?? Number.NaN) / (shapeOf(weights.type)?.[axis] ?? 1);
  const gain = sums ? greatestOf(sums) : greatestOf(channelLimits(type)) * fanIn;
  return gain > 0 ? { from, gain, result, value: (from.span * gain) / result.width } : undefined;
}

function typicalWeight(op: Operation, module: Module, budget: number): [operand?: Value, weight?: number] {
  if (op.name === "tfl.mul") {
    const sizes = sampleSizes(storedSource(op.operands.find(isConstant)), module);
    // A single factor treats all features alike.
    return sizes && sizes.length > 1 ? [op.operands.find((operand) => !isConstant(operand)), medianOf(sizes)] : [];
  }
  const parts = partsOf(op);
  if (!parts) return [];
  // A channel's own scale is set by its largest weight, so that need not be read.
  const { type, weights, axis, operand } = parts;
  const largest =
    type.scales.length > 1
      ? channelLimits(type)
      : sampleChannels(weights, axis, module, budget)?.map((each) => each.largest);
  return [operand, largest && medianOf(largest)];
}

export function jumpOf(op: Operation, module: Module, budget = STUDY): Jump | undefined {
  const result = op.name === "tfl.mul" || layerFacts(op.name) ? liveResultOf(op) : undefined;
  const [operand, weight] = result ? typicalWeight(op, module, budget) : [];
  const input = calibrationIn(operand);
  if (!result || !operand || !input || weight === undefined) return undefined;
  return { operand, input, weight, result, value: (input.step * weight) / result.width };
}

/** Pruning leaves several channels of one size. An outlier stands alone, and a wide spread leaves mostly faint ones. */
const PRUNED = { fewestChannels: 3, smallestShare: 0.05, fewestSteps: 32 };

function looksPruned(largest: readonly number[]): boolean {
  const live = largest.filter((stored) => stored > 0);
  const enough = Math.max(PRUNED.fewestChannels, PRUNED.smallestShare * largest.length);
  return live.length >= enough && medianOf(live) >= PRUNED.fewestSteps;
}

export function balanceOf(op: Operation, module: Module, budget = STUDY): Balance | undefined {
  const parts = partsOf(op);
  const [step, ...others] = parts?.type.scales ?? [];
  if (!parts || step === undefined || others.length > 0) return undefined;
  const largest = sampleChannels(parts.weights, parts.axis, module, budget)?.map((each) => each.largestStored);
  if (!largest) return undefined;
  const empty = largest.filter((stored) => stored === 0).length;
  return {
    weights: parts.weights,
    step,
    channels: largest.length,
    empty,
    isPruned: looksPruned(largest),
    value: medianOf(largest),
  };
}

type Measure<Result> = (op: Operation, module: Module, budget: number) => Result | undefined;

/** The measure of an op, if it is suspect. A glance at the weights clears nearly every layer, so few are read in full. */
export function whenSuspect<Result extends { value: number }>(
  measure: Measure<Result>,
  isSuspect: (value: number) => boolean,
  op: Operation,
  module: Module,
): Result | undefined {
  const glanced = measure(op, module, GLANCE);
  const studied = glanced && isSuspect(glanced.value) ? measure(op, module, STUDY) : undefined;
  return studied && isSuspect(studied.value) ? studied : undefined;
}
