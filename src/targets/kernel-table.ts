// What the kernels of TFLite's runtimes take, from the tables that tools/tables/kernels measures.
import { memoize } from "../collections/memoize.ts";
import { builtinTable } from "../tables/read-table.ts";

/** `interpreter` is TFLite's own kernels, without a delegate. */
export type Runtime = "interpreter" | "xnnpack" | "micro";

/**
 * Combinations of types: one set for each slot, separated by spaces. A set is `f32|qi8`, or `*-i4-string` for all but
 * these. A type is named by its storage, such as `u8` or `c64`, after a `q` if it is quantized.
 */
export type Box = string;

export interface KernelSlot {
  readonly operands?: readonly number[];
  readonly results?: readonly number[];
  /** It also stands for all that follow. */
  readonly variadic?: true;
  /** It holds indices or sizes, and was tried only in plain types. */
  readonly index?: true;
  /** It holds the data that the op works on, and no weights, indices or conditions. */
  readonly data?: true;
  /** It is meant for a resource. The sets of such a slot say what else the kernel lets through. */
  readonly handle?: true;
}

/** By the position of a slot, what happens where it breaks the demand. */
export type Breaches = Readonly<Record<string, "refused" | "wrong">>;

/** What the kernel needs of the quantization parameters. */
export interface Demands {
  readonly types: readonly Box[];
  readonly sameScale?: Breaches;
  readonly sameZeroPoint?: Breaches;
  readonly noZeroPoint?: Breaches;
  readonly fixedZeroPoint?: Breaches;
  readonly storableZeroPoint?: Breaches;
  readonly positiveScale?: Breaches;
  readonly oneScale?: Breaches;
}

export interface KernelRow {
  readonly slots: readonly KernelSlot[];
  /** All that it does not refuse. The three lists below are parts of this one. */
  readonly runs?: readonly Box[];
  readonly sound?: readonly Box[];
  /** It replaces the type of the result. */
  readonly retyped?: readonly Box[];
  /** It computes other numbers than from the same input in a sound combination. */
  readonly wrong?: readonly Box[];
  readonly demands?: readonly Demands[];
}

export interface Registry {
  readonly upstream: string;
  /** The highest version of each builtin that it has. */
  readonly builtins: Readonly<Record<string, number>>;
}

export interface KernelTable extends Registry {
  readonly customOps: readonly string[];
  /** The types that were tried. */
  readonly types: readonly string[];
  readonly tried: number;
  /** By builtin. Those that only pass tensors on, such as WHILE, have no row. */
  readonly ops: Readonly<Record<string, KernelRow>>;
}

export const kernelTable = (runtime: Runtime) => builtinTable<KernelTable>(`generated/kernels/${runtime}`);

/** What LiteRT's source registers. */
export const newerRegistry = () => builtinTable<{ newer: Registry }>("generated/kernels/interpreter").newer;

interface NewerKernels {
  readonly customOps: readonly string[];
  /** Types, separated by spaces, that these builtins take wherever they take f32. */
  readonly likeF32: readonly { readonly ops: readonly string[]; readonly types: string }[];
  readonly ops: Readonly<Record<string, readonly Box[]>>;
  /** The kernels that no one-op model can try, and the stock custom ops, such as `CUSTOM/Mfcc`. */
  readonly unmeasured: Readonly<Record<string, KernelRow>>;
}

/** What LiteRT's source has beyond the interpreter that was measured. */
export const newerKernels = () => builtinTable<NewerKernels>("curated/litert-kernels");

/** The key of an op in the tables, such as `CONV_2D` or `STABLEHLO_ADD`. */
export const builtinNameOf = (opName: string): string =>
  opName === "tfl.basic_lstm"
    ? "LSTM/basic"
    : opName
        .replace(/^tfl\./, "")
        .replace(".", "_")
        .toUpperCase();

export const kernelRow = (runtime: Runtime, opName: string): KernelRow | undefined =>
  kernelTable(runtime).ops[builtinNameOf(opName)];

/** The interpreter's kernel for an op, as it was measured or else as its source reads. */
export function interpreterRow(opName: string, customCode?: string): KernelRow | undefined {
  const key = builtinNameOf(opName) + (customCode === undefined ? "" : `/${customCode}`);
  return kernelRow("interpreter", opName) ?? newerKernels().unmeasured[key];
}

export const highestVersion = ({ builtins }: Registry, opName: string): number | undefined =>
  builtins[builtinNameOf(opName).replace(/\/.*/, "")];

export type TypeSet = (type: string) => boolean;

function readSet(text: string): TypeSet {
  const names = new Set(text.split(/[|-]/));
  return (type) => names.has(type) !== names.has("*");
}

export const readBoxes = memoize((boxes: readonly Box[]) => boxes.map((box) => box.split(" ").map(readSet)));

/** The type of one tensor, and the position of its slot. */
export interface SlotType {
  readonly slot: number;
  readonly type: string;
}

export const fits = (box: readonly TypeSet[], { slot, type }: SlotType): boolean => box[slot]?.(type) ?? false;

/** A slot without a tensor, such as a bias that is left out, fits any box. */
export const isAmong = (boxes: readonly Box[] | undefined, tensors: readonly SlotType[]): boolean =>
  boxes !== undefined && readBoxes(boxes).some((box) => tensors.every((tensor) => fits(box, tensor)));

const SPELLED: Readonly<Record<string, string>> = { c64: "complex<f32>", c128: "complex<f64>" };

/** A type of the tables, as a message calls it. */
export const showKernelType = (type: string): string =>
  SPELLED[type] ?? type.replace(/^u/, "ui").replace(/^q/, "quantized ");

/** The types in which a runtime's kernel soundly takes the data of a builtin. Undefined where it was not measured. */
export function dataTypesOf(runtime: Runtime, builtin: string): string[] | undefined {
  const { ops, types } = kernelTable(runtime);
  const { slots = [], sound = [] } = ops[builtin] ?? {};
  const slot = slots.findIndex(({ data }) => data);
  return slot < 0 ? undefined : types.filter((type) => isAmong(sound, [{ slot, type }]));
}
