// The step and the range that calibration gave a tensor, also where its op was left in float between two conversions.
import { definingOp } from "../../ast/navigation.ts";
import type { Value } from "../../ast/operation.ts";
import { perTensorOf } from "../../ast/quantized.ts";
import { producerOf } from "../flow.ts";
import { usesOf } from "../uses.ts";

const DEQUANTIZES = new Set([
  "tfl.dequantize",
  "stablehlo.uniform_dequantize",
  "quant.dcast",
  "quantfork.dcast",
  "quantization.dcast",
]);

/** Quantizers give a tensor that was always zero a range about this wide, and there is nothing in it to lose. */
export const DEAD_RANGE = 1e-5;

export interface Calibration {
  readonly step: number;
  readonly range: readonly [min: number, max: number];
  readonly width: number;
}

/** The quantized value behind an operand: itself, or what was dequantized to make it. */
export function storedSource(value: Value | undefined): Value | undefined {
  const producer = producerOf(value);
  return producer && DEQUANTIZES.has(producer.name) ? producer.operands[0] : value;
}

/** Whether an operand is stored in the model, quantized or not. */
export const isConstant = (value: Value | undefined): boolean => definingOp(storedSource(value))?.operands.length === 0;

/** Undefined for 32-bit storage, whose range says nothing of the data. */
function calibrationOf(value: Value | undefined): Calibration | undefined {
  const stored = perTensorOf(value);
  if (!stored || stored.storage.width > 16) return undefined;
  const { scale: step, range } = stored;
  return { step, range, width: range[1] - range[0] };
}

export const calibrationIn = (operand: Value | undefined): Calibration | undefined =>
  calibrationOf(operand) ?? calibrationOf(storedSource(operand));

export function calibrationOut(result: Value | undefined): Calibration | undefined {
  if (!result || perTensorOf(result)) return calibrationOf(result);
  return calibrationOf(usesOf(result).find(({ op }) => op.name === "tfl.quantize")?.op.results[0]);
}

export const largestOf = ({ range }: Calibration): number => Math.max(-range[0], range[1]);
