// Whether a target supports an op with given values of its type attributes.
import { builtinTable } from "../tables/read-table.ts";
import { listedOutcome } from "./converter-lists.ts";
import { findElementType } from "./element-types.ts";
import {
  type KernelRow,
  type KernelTarget,
  type OpRow,
  OUTCOMES,
  type Outcome,
  opRow,
  targetTable,
} from "./target-table.ts";

/** The values of an op's attributes, such as `T` or `is_training`. Only a `list(type)` attribute has several. */
export type Choice = ReadonlyMap<string, readonly string[]>;

interface Correction {
  readonly targets: readonly KernelTarget[];
  readonly ops: readonly string[];
  /** The values of type attributes for which it holds. Without this it holds for all. */
  readonly when?: readonly Readonly<Record<string, string>>[];
  readonly outcome: Outcome;
  /** A kernel is registered and fails only when it runs, so the op does not fall back on the CPU. */
  readonly isPlaced?: true;
  readonly reason: string;
}

let corrections: ReadonlyMap<string, Correction> | undefined;

/** The correction for an op whose kernels and trial runs would mislead. */
export function correctionOf(target: KernelTarget, opName: string): Correction | undefined {
  corrections ??= new Map(
    builtinTable<Correction[]>("corrections/targets").flatMap((each) =>
      each.targets.flatMap((on) => each.ops.map((op) => [`${on} tf.${op}`, each] as const)),
    ),
  );
  return corrections.get(`${target} ${opName}`);
}

/** Whether this is a TensorFlow data type that the target does not have at all. */
export function lacksType(target: KernelTarget, type: string): boolean {
  const known = targetTable(target).elementTypes;
  const isDataType = type !== "!tf_type.resource" && type !== "!tf_type.variant" && !type.startsWith("!quant.");
  return known !== undefined && isDataType && !known.includes(type) && findElementType(type)?.ref !== undefined;
}

function trialOutcome(row: OpRow, choice: Choice): Outcome | undefined {
  const tried = ` ${row.by?.map((name) => choice.get(name)?.join()).join()} `;
  return OUTCOMES.find((outcome) => row[outcome] !== undefined && ` ${row[outcome]} `.includes(tried));
}

function kernelOutcome(target: KernelTarget, kernels: readonly KernelRow[], choice: Choice): Outcome {
  const { typeSets } = targetTable(target);
  const possible = kernels.filter((kernel) =>
    Object.entries(kernel).every(([name, set]) =>
      (choice.get(name) ?? []).every((type) => typeSets[set]?.includes(type)),
    ),
  );
  if (possible.length === 0) return "fails";
  return possible.some((kernel) => Object.keys(kernel).every((name) => choice.has(name))) ? "works" : "unknown";
}

/** Memoizes a query by target, op and attribute values, since a model repeats the same few combinations many times. */
export function perChoice<Answer>(ask: (target: KernelTarget, opName: string, choice: Choice) => Answer): typeof ask {
  const answers = new Map<string, Answer>();
  return (target, opName, choice) => {
    const key = `${target} ${opName} ${[...choice].join(" ")}`;
    if (!answers.has(key)) answers.set(key, ask(target, opName, choice));
    return answers.get(key) as Answer;
  };
}

export const outcomeOn = perChoice((target, opName, choice): Outcome => {
  const types = [...choice.values()].flat();
  // XLA ignores the strings of a constant or an assertion, so for strings the op's kernels decide.
  if (types.some((type) => type !== "!tf_type.string" && lacksType(target, type))) return "fails";
  const correction = correctionOf(target, opName);
  const isChosen = (values: object) => Object.entries(values).every(([name, type]) => choice.get(name)?.[0] === type);
  if (correction && (correction.when?.some(isChosen) ?? true)) return correction.outcome;
  const row = opRow(target, opName);
  const tried = row && trialOutcome(row, choice);
  if (tried) return tried;
  if (target === "tflite") return listedOutcome(opName);
  return row?.kernels ? kernelOutcome(target, row.kernels, choice) : "unknown";
});

/** Whether the target supports the op for at least one combination of types. */
export function takesOp(target: KernelTarget, opName: string): boolean {
  const correction = correctionOf(target, opName);
  const row = opRow(target, opName);
  if (correction && !correction.when) return correction.outcome === "works";
  return correction?.outcome === "works" || row?.works !== undefined || Boolean(row?.kernels?.length);
}
