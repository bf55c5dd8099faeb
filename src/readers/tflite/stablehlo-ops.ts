// The builtins that are StableHLO ops. The file keeps flat lists, which StableHLO groups into attributes of its own.
import { type HloField, hloStruct } from "../binary/dialect-literals.ts";
import { denseArray, stringLiteral } from "../binary/literals.ts";
import type { FlatTable } from "./flat-table.ts";
import { flexDictionary } from "./flex-attributes.ts";
import { enumName } from "./schema.ts";

type Attributes = (options: FlatTable, symbolOf: (subgraph: number) => string) => string[];

const longs = (options: FlatTable, name: string): bigint[] => options.numbers(name).map(BigInt);

function plain(options: FlatTable, name: string): string {
  const type = options.fields[name]?.type;
  if (type === "string") return stringLiteral(options.string(name));
  if (type === "bool") return String(options.number(name) !== 0);
  if (type === "[long]") return denseArray("i64", longs(options, name));
  if (type === "[bool]") return denseArray("i1", options.numbers(name).map(Boolean));
  return `${BigInt(options.number(name))} : ${type === "long" ? "i64" : "i32"}`;
}

/** The options that are attributes of the same name. */
const copied = (options: FlatTable, ...names: string[]): string[] =>
  names.map((name) => `${name} = ${plain(options, name)}`);

/** An empty list stands for an optional attribute that is absent. */
const optional = (options: FlatTable, ...names: string[]): string[] =>
  copied(options, ...names.filter((name) => options.numbers(name).length > 0));

/** An attribute such as `#stablehlo.dot<…>`, from the options whose names match. */
function grouped(mnemonic: string, options: FlatTable, pattern: RegExp): string {
  const textOf = (name: string) =>
    options.fields[name]?.type === "long" ? `${BigInt(options.number(name))}` : `[${longs(options, name).join(", ")}]`;
  const fields = fieldsLike(options, pattern).map((name): HloField => [name, textOf(name)]);
  return hloStruct("stablehlo", mnemonic, fields);
}

function padding(options: FlatTable): string[] {
  const sizes = longs(options, "padding");
  const rows = sizes.flatMap((low, at) => (at % 2 === 0 ? `[${low}, ${sizes[at + 1] ?? 0}]` : []));
  return rows.length > 0 ? [`padding = dense<[${rows.join(", ")}]> : tensor<${rows.length}x2xi64>`] : [];
}

const RESPELT: Readonly<Record<string, string>> = { FLOAT_TOTAL_ORDER: "TOTALORDER", THREEFRY: "THREE_FRY" };

function enumAttribute(kind: string, inSchema = "UNKNOWN"): string {
  const name = inSchema.replace(/^STABLEHLO_COMPARISON_(DIRECTION|TYPE)_/, "");
  return `#stablehlo<${kind} ${RESPELT[name] ?? name}>`;
}

function precision(options: FlatTable): string[] {
  const names = options
    .numbers("precision_config")
    .map((value) => enumAttribute("precision", enumName("StablehloPrecisionConfig", value)));
  return names.length > 0 ? [`precision_config = [${names.join(", ")}]`] : [];
}

const fieldsLike = (options: FlatTable, pattern: RegExp): string[] =>
  Object.keys(options.fields).filter((name) => pattern.test(name));

const REGROUPED: Readonly<Record<string, Attributes>> = {
  compare: (options) => [
    `comparison_direction = ${enumAttribute("comparison_direction", options.enumName("comparison_direction"))}`,
    `compare_type = ${enumAttribute("comparison_type", options.enumName("compare_type"))}`,
  ],
  composite: (options, symbolOf) => [
    ...copied(options, "name", "version"),
    `decomposition = ${symbolOf(options.number("decomposition_subgraph_index"))}`,
    `composite_attributes = ${flexDictionary(options.data("composite_attributes")) ?? "{}"}`,
  ],
  convolution: (options) => [
    `dimension_numbers = ${grouped("conv", options, /_dimensions?$/)}`,
    ...copied(options, "feature_group_count", "batch_group_count"),
    ...optional(options, "window_strides", "lhs_dilation", "rhs_dilation", "window_reversal"),
    ...padding(options),
    ...precision(options),
  ],
  custom_call: (options, symbolOf) => [
    ...copied(options, "call_target_name", "has_side_effect", "backend_config"),
    `called_computations = [${options.numbers("called_computations").map(symbolOf).join(", ")}]`,
  ],
  dot_general: (options) => [
    `dot_dimension_numbers = ${grouped("dot", options, /_dimensions$/)}`,
    ...precision(options),
  ],
  gather: (options) => [
    `dimension_numbers = ${grouped("gather", options, /_(dims?|map)$/)}`,
    ...copied(options, "slice_sizes", "indices_are_sorted"),
  ],
  reduce_window: (options) => [
    ...copied(options, "window_dimensions"),
    ...optional(options, "window_strides", "base_dilations", "window_dilations"),
    ...padding(options),
  ],
  rng_bit_generator: (options) => [`rng_algorithm = ${enumAttribute("rng_algorithm", options.enumName("algorithm"))}`],
  scatter: (options) => [
    `scatter_dimension_numbers = ${grouped("scatter", options, /_dims?$/)}`,
    ...copied(options, "indices_are_sorted", "unique_indices"),
  ],
};

const NAMES_SUBGRAPHS = /subgraph_ind(ex|ices)$/;

/** `name` is the op's, without its dialect. */
export function stablehloAttributes(
  name: string,
  options: FlatTable,
  symbolOf: (subgraph: number) => string,
): string[] {
  const own = Object.keys(options.fields).filter((field) => !NAMES_SUBGRAPHS.test(field));
  return REGROUPED[name]?.(options, symbolOf) ?? copied(options, ...own);
}

/** The subgraphs that an op runs as its regions, in order. This holds for TFLite's own `WHILE` and `IF` too. */
export const regionSubgraphs = (options: FlatTable): number[] =>
  fieldsLike(options, NAMES_SUBGRAPHS).flatMap((name) =>
    name.endsWith("indices") ? options.numbers(name) : options.number(name),
  );
