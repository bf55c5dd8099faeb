// Whether XLA runs a StableHLO or chlo op with given element types: measured on the CPU, and read for GPUs and TPUs.
import { asString } from "../ast/attribute-queries.ts";
import type { OpSignature } from "../ast/operation.ts";
import { elementOf } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { cached } from "../collections/memoize.ts";
import { builtinTable } from "../tables/read-table.ts";
import type { KernelTarget } from "./target-table.ts";

export type HloOutcome = "works" | "fails" | "unknown";

/** Each lists cases, separated by spaces. A case is the types of `decidingValues`, separated by commas. */
export interface HloRow {
  readonly works?: string;
  readonly fails?: string;
}

interface HloTable {
  readonly upstream: string;
  readonly tried: { readonly ops: number; readonly cases: number };
  /** By `rowNameOf`. */
  readonly ops: Readonly<Record<string, HloRow>>;
}

/** The first row that has an op decides. Its types work only where the op also ran on the CPU. */
interface ReadRow {
  /** A regular expression for the names of rows. */
  readonly ops: string;
  readonly works?: readonly string[];
  readonly othersFail?: true;
  readonly source: string;
}

interface ReadTable {
  readonly upstream: string;
  /** These ops only annotate, and are gone before any code is made. */
  readonly annotations: string;
  readonly targets: Readonly<Partial<Record<KernelTarget, readonly ReadRow[]>>>;
}

const measuredHlo = () => builtinTable<HloTable>("generated/targets/xla-hlo");
const readHlo = () => builtinTable<ReadTable>("curated/hlo-devices");

export const isHlo = (name: string): boolean => /^(?:stablehlo|mhlo|chlo|sdy)\./.test(name);

/** A custom call goes by its target, such as `@lapack_spotrf_ffi`, and an MHLO op by its twin in StableHLO. */
export const rowNameOf = ({ name, attributes }: Pick<OpSignature, "name" | "attributes">): string =>
  name.endsWith(".custom_call")
    ? `@${asString(attributes.get("call_target_name"))}`
    : name.replace(/^mhlo\./, "stablehlo.");

const MIXING = /\.(?:convert|dot|dot_general|convolution)$/;
const DECIDED_BY_RESULT = /\.(?:select|broadcast_select|if|case|rng|rng_bit_generator)$/;

/** The operands and results whose element types decide: all of a product or a cast, and otherwise the data. */
export function decidingValues<Value>(op: { name: string; operands: readonly Value[]; results: readonly Value[] }) {
  const all = [...op.operands, ...op.results];
  return MIXING.test(op.name) ? all : DECIDED_BY_RESULT.test(op.name) ? all.slice(-1) : all.slice(0, 1);
}

/** No table has a tuple or a quantized type, and one may have thousands of members or scales to spell out. */
const caseName = ({ kind, text }: Type): string => (kind === "tuple" || kind === "quantized" ? kind : text);

export const caseOf = (op: OpSignature): string =>
  decidingValues(op)
    .map(({ type }) => caseName(elementOf(type)))
    .join();

export function casesOf(rowName: string, outcome: keyof HloRow): readonly string[] {
  const { ops } = measuredHlo();
  return (Object.hasOwn(ops, rowName) && ops[rowName]?.[outcome]?.split(" ")) || [];
}

const readRow = (target: KernelTarget, rowName: string): ReadRow | undefined =>
  readHlo().targets[target]?.find(({ ops }) => new RegExp(`^(?:${ops})$`).test(rowName));

function outcomeOn(target: KernelTarget, rowName: string, types: string): HloOutcome {
  if (target === "cpu" || target === "tflite") return "unknown";
  if (new RegExp(readHlo().annotations).test(rowName)) return "works";
  const onCpu = (["works", "fails"] as const).find((each) => casesOf(rowName, each).includes(types)) ?? "unknown";
  if (target === "xla") return onCpu;
  const row = readRow(target, rowName);
  if (!row) return "unknown";
  if (!types.split(",").every((type) => row.works?.includes(type))) return row.othersFail ? "fails" : "unknown";
  return onCpu === "works" ? onCpu : "unknown";
}

const outcomes = cached((key) => outcomeOn(...(key.split("\n") as Parameters<typeof outcomeOn>)));

export const hloOutcomeOn: typeof outcomeOn = (...question) => outcomes(question.join("\n"));

/** Such as "measured with jaxlib 0.10.2 on XLA:CPU". */
export const hloEvidence = (target: KernelTarget, rowName: string): string =>
  target === "xla"
    ? `measured with ${measuredHlo().upstream} on XLA:CPU`
    : `not measured, but read from ${readRow(target, rowName)?.source}`;

export const hloTableVersions = (): string[] => [
  `target xla, StableHLO: ${measuredHlo().upstream} (run)`,
  `targets gpu and tpu, StableHLO: ${readHlo().upstream} (read)`,
];
