// What TensorFlow's quantization ops demand, from the curated table.
import { isQuantizationOp } from "../../../dialects/op-families.ts";
import { builtinTable } from "../../../tables/read-table.ts";

/** One quantized tensor of a `tf.Uniform*` op, with the operands and attributes that describe it. */
export interface UniformFacts {
  /** What the names of those operands and attributes begin with. */
  readonly prefix: string;
  /** The position of the tensor among the operands. Absent where it is the result. */
  readonly data?: number;
  /** The operand that holds its scales. Its zero points are the next. */
  readonly scales: number;
  /** The only values that the kernel takes for its axis. */
  readonly axes?: readonly number[];
  /** The only axis that it takes besides -1 is in this protobuf field of `dimension_numbers`, or else the default. */
  readonly channelAxis?: { readonly field: number; readonly default: number };
  /** It may have an axis only if the tensor with this prefix has one. */
  readonly perAxisOnlyWith?: string;
  /** The position of the operand `min`, which `max` follows. Both have the shape of the scales. */
  readonly limits?: number;
  /** The kernel does not refuse a scale that is not positive. */
  readonly takesAnyScale?: true;
}

/** An op that quantizes to the range between two limits. */
interface RangedFacts {
  /** Their names. They are operands 1 and 2, or attributes where there are `defaults`. */
  readonly limits: readonly [min: string, max: string];
  readonly defaults?: readonly [min: number, max: number];
  /** One of the FakeQuant ops, which move a range until it holds zero. */
  readonly fake?: true;
  /** The rank that the verifier demands of the limits. */
  readonly limitRank?: number;
  readonly hasAxis?: true;
  /** When the kernel refuses a minimum above the maximum. */
  readonly refusesInverted?: "always" | "per-tensor";
  /** The default of `range_given`, where the op has that and ignores its limits without it. */
  readonly rangeGiven?: boolean;
}

interface TfQuantization {
  readonly uniform: { readonly ops: Readonly<Record<string, readonly UniformFacts[]>> };
  readonly ranged: { readonly ops: Readonly<Record<string, RangedFacts>> };
}

const tableFor = (opName: string): TfQuantization | undefined =>
  opName.startsWith("tf.") && isQuantizationOp(opName) ? builtinTable("curated/tf-quantization") : undefined;

export const uniformFacts = (opName: string) => tableFor(opName)?.uniform.ops[opName];

export const rangedFacts = (opName: string) => tableFor(opName)?.ranged.ops[opName];
