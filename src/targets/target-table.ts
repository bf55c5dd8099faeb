import { builtinTable } from "../tables/read-table.ts";

/** The targets that run or convert ops, and so have a table of them. */
export const KERNEL_TARGETS = ["cpu", "gpu", "xla", "tpu", "tflite"] as const;

export type KernelTarget = (typeof KERNEL_TARGETS)[number];

/**
 * The result of a trial, which runs or converts a one-op graph on the real target. `flex`: the TFLite converter accepts
 * it only with SELECT_TF_OPS. `constant-weights`: the same, unless every operand but the first is a constant.
 * `unknown`: the trial was inconclusive, and this overrides the registered kernels.
 */
export const OUTCOMES = ["works", "flex", "constant-weights", "fails", "unknown"] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** For each type attribute that a kernel constrains, an index into the table's `typeSets`. */
export type KernelRow = Readonly<Record<string, number>>;

/**
 * Each outcome lists its cases, separated by spaces. A case is the values of the attributes in `by`, separated by
 * commas. Where the op has `kernels`, only the trials that contradict them are listed.
 */
export type OpRow = {
  readonly kernels?: readonly KernelRow[];
  readonly by?: readonly string[];
} & { readonly [Name in Outcome]?: string };

export interface TargetTable {
  readonly upstream: string;
  /** Whether the real target was run, or only its registrations were read. */
  readonly method: "run" | "read";
  /** How many ops, and how many choices of their types, were tried. */
  readonly tried?: { readonly ops: number; readonly cases: number };
  /** The element types that the target has. Set only if it lacks some of TensorFlow's. */
  readonly elementTypes?: readonly string[];
  readonly typeSets: readonly (readonly string[])[];
  /** By name without `tf.`. Nothing is known of an op that is absent. */
  readonly ops: Readonly<Record<string, OpRow>>;
}

export const targetTable = (target: KernelTarget) => builtinTable<TargetTable>(`generated/targets/${target}`);

export const registryName = (opName: string): string => opName.slice("tf.".length);

/** The entry of a tf op in a table that lists ops without their dialect. */
export function entryOfTfOp<Entry>(ops: Readonly<Record<string, Entry>>, opName: string): Entry | undefined {
  const name = registryName(opName);
  return opName.startsWith("tf.") && Object.hasOwn(ops, name) ? ops[name] : undefined;
}

export const opRow = (target: KernelTarget, opName: string): OpRow | undefined =>
  entryOfTfOp(targetTable(target).ops, opName);

/** One line for each target's table. */
export const targetTableVersions = (): string[] =>
  KERNEL_TARGETS.map((target) => `target ${target}: ${targetTable(target).upstream} (${targetTable(target).method})`);
