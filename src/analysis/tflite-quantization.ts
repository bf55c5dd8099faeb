// What TFLite's kernels demand of quantized tensors, from the curated table.
import { builtinTable } from "../tables/read-table.ts";

/** What a kernel takes with one type of input. Types are named by their storage, the usual one first. */
export interface Kernel {
  readonly weights: readonly string[];
  readonly bias: readonly string[];
  readonly result: readonly string[];
  /** A bias type that it lets through, and then reads as the usual one. */
  readonly misreadsBias?: string;
  /** It reads a weight scale for each channel, even where there is only one. */
  readonly needsChannelScales?: true;
  /** The mistakes for which it refuses the op. With any other it runs, and computes a wrong result. */
  readonly refuses?: readonly ("weight-zero-point" | "bias-zero-point" | "bias-scale")[];
}

export interface WeightedFacts {
  readonly operands: { readonly input: number; readonly weights: number; readonly bias: number };
  /** The axis of the weights that runs over the output channels. */
  readonly axis: number;
  /** The kernel subtracts the zero point of the weights, if they have only one and the input is quantized. */
  readonly honoursWeightZeroPoint?: true;
  /** With quantized input, LiteRT's kernel refuses scales along another axis. */
  readonly checksAxis?: true;
  readonly kernels: Readonly<Record<string, Kernel>>;
}

interface FixedOutput {
  /** The scale is 1 over this. */
  readonly steps: number;
  readonly zeroPoint: number;
  /** The relative error in the scale beyond which the kernel refuses. Absent where it takes any scale. */
  readonly scaleTolerance?: number;
  readonly checksZeroPoint?: true;
}

interface TfliteQuantization {
  readonly weighted: Readonly<Record<string, WeightedFacts>>;
  /** By op, then by the storage of its input and result. */
  readonly fixedOutputs: { readonly ops: Readonly<Record<string, Readonly<Record<string, FixedOutput>>>> };
  readonly symmetricInt16: { readonly ops: readonly string[] };
  readonly sameScaleExceptions: { readonly rescalesUint8: readonly string[]; readonly movesAxis: readonly string[] };
}

/** Undefined for an op of another dialect, so that a file without TFLite ops never reads the table. */
export const tfliteFacts = (opName: string): TfliteQuantization | undefined =>
  opName.startsWith("tfl.") ? builtinTable("curated/tflite-quantization") : undefined;
