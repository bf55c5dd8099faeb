// TFLite's convolutions and fully connected layers: the ops that apply weights and a bias to an input.

import { storedAs, type UniformType, uniformTypeOf } from "../ast/quantized.ts";
import type { OpView } from "../dialects/op-view.ts";
import type { Part } from "../dialects/part.ts";
import { type Kernel, tfliteFacts, type WeightedFacts } from "./tflite-quantization.ts";

export interface LayerTensor {
  readonly part: Part;
  /** Such as `i8` or `f32`. Undefined for a bias that is left out. */
  readonly storage: string | undefined;
  /** Undefined unless it is quantized per tensor or per axis. */
  readonly type: UniformType | undefined;
}

export interface Layer extends Readonly<Record<"input" | "weights" | "bias" | "output", LayerTensor>> {
  readonly facts: WeightedFacts;
  /** The kernel that the type of the input selects. */
  readonly kernel: Kernel;
}

export const layerFacts = (opName: string): WeightedFacts | undefined => tfliteFacts(opName)?.weighted[opName];

const tensorOf = (part: Part): LayerTensor => ({ part, storage: storedAs(part), type: uniformTypeOf(part) });

/** Undefined for an op that is no layer, or has no kernel for the type of its input. */
export function layerOf(op: OpView): Layer | undefined {
  const facts = layerFacts(op.name);
  if (!facts) return undefined;
  const operand = (role: keyof typeof facts.operands) => tensorOf(op.operand(facts.operands[role]));
  const input = operand("input");
  const kernel = input.storage && (input.type || input.storage === "f32") ? facts.kernels[input.storage] : undefined;
  if (!kernel) return undefined;
  return { facts, kernel, input, weights: operand("weights"), bias: operand("bias"), output: tensorOf(op.result()) };
}

/** The kernels read the scale from a field that is 0 unless the tensor has exactly one. */
export const scaleAsRead = ({ type }: LayerTensor): number =>
  type?.scales.length === 1 ? Math.fround(type.scales[0] ?? 0) : 0;

/** Whether the kernel holds the bias scale against the other scales. It does so only with one scale for the weights. */
export const checksBiasScale = ({ kernel, weights, bias }: Layer): boolean =>
  kernel.refuses?.includes("bias-scale") === true &&
  (weights.type?.scales.length ?? 1) === 1 &&
  bias.storage !== undefined &&
  weights.storage !== undefined;

/** Whether the kernel divides by the scale of its result unseen, since only its check of the bias would refuse a 0. */
export const trustsResultScale = (layer: Layer): boolean =>
  layer.kernel.refuses?.includes("bias-scale") === true &&
  layer.weights.type !== undefined &&
  layer.weights.storage !== "i4" &&
  !checksBiasScale(layer);
