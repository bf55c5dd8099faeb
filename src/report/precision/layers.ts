// The layers of a quantized model, with the range and the step of what they read and write.
import {
  type Calibration,
  calibrationIn,
  calibrationOut,
  isConstant,
  storedSource,
} from "../../analysis/int8/steps.ts";
import { channelLimits, greatestOf } from "../../analysis/int8/stored-weights.ts";
import { isComputation } from "../../analysis/op-classes.ts";
import type { Operation } from "../../ast/operation.ts";
import { perTensorOf, uniformTypeOf } from "../../ast/quantized.ts";
import { measuresOf } from "./measures.ts";
import type { Subject } from "./places.ts";

export interface Scaling {
  readonly range: readonly [number, number];
  /** The largest, where each channel has its own. */
  readonly step: number;
}

const scalingOf = (calibration: Calibration | undefined): Scaling | null =>
  calibration ? { range: calibration.range, step: calibration.step } : null;

/** The first quantized constant that is no bias. */
function weightsOf({ operands }: Operation): (Scaling & { readonly scales: number }) | null {
  for (const stored of operands.filter(isConstant).map(storedSource)) {
    const type = uniformTypeOf(stored);
    if (!type || type.storage.width > 16) continue;
    const largest = greatestOf(channelLimits(type));
    const range = perTensorOf(stored)?.range ?? [-largest, largest];
    return { range, step: greatestOf(type.scales), scales: type.scales.length };
  }
  return null;
}

/** The coarsest of the inputs that vary. */
function inputOf({ operands }: Operation): Scaling | null {
  const inputs = operands.flatMap((operand) => (isConstant(operand) ? [] : (calibrationIn(operand) ?? [])));
  return scalingOf(inputs.sort((a, b) => b.step - a.step)[0]);
}

/** Its values are those of the layer before it. */
const onlyDequantizes = (op: Operation): boolean => storedSource(op.results[0]) !== op.results[0];

export function layersIn({ module, ops, placeOf }: Subject) {
  if (module.quantizedTypes.length === 0) return [];
  return ops.flatMap((op) => {
    if (!isComputation(op.name) || op.operands.length === 0 || onlyDequantizes(op)) return [];
    const [input, weights, result] = [inputOf(op), weightsOf(op), scalingOf(calibrationOut(op.results[0]))];
    if (!input && !weights && !result) return [];
    return { ...placeOf(op), input, weights, result, measures: measuresOf(op, module) };
  });
}

export type Layer = ReturnType<typeof layersIn>[number];

const severityOf = ({ measures: [worst] }: Layer): number => worst?.severity ?? 0;

/** Harm widens the ranges of all that follows it, so among the layers past a limit the earliest is the likeliest cause. */
export const worstFirst = (layers: readonly Layer[]): Layer[] => [
  ...layers.filter((layer) => severityOf(layer) > 1),
  ...layers.filter((layer) => severityOf(layer) <= 1).sort((a, b) => severityOf(b) - severityOf(a)),
];
