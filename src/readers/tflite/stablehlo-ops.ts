// The builtins that are StableHLO ops. The file keeps flat lists, which StableHLO groups into attributes of its own.
import { stringLiteral } from "../binary/literals.ts";
import type { FlatTable } from "./flat-table.ts";
import { flexDictionary } from "./flex-attributes.ts";
import { enumName } from "./schema.ts";

type Attributes = (options: FlatTable, symbolOf: (subgraph: number) => string) => string[];

const listed = (options: FlatTable, name: string): string => options.numbers(name).map(BigInt).join(", ");

function plain(options: FlatTable, name: string): string {
  const type = options.fields[name]?.type;
  if (type === "string") return stringLiteral(options.string(name));
  if (type === "bool") return String(options.number(name) !== 0);
  if (type === "[long]") return `array<i64${listed(options, name).replace(/^./, ": $&")}>`;
  if (type === "[bool]") return `array<i1: ${options.numbers(name).map(Boolean).join(", ")}>`;
  return `${BigInt(options.number(name))} : ${type === "long" ? "i64" : "i32"}`;
}

const same = (options: FlatTable, ...names: string[]): string[] =>
  names.map((name) => `${name} = ${plain(options, name)}`);

/** An empty list stands for an optional attribute that is absent. */
const optional = (options: FlatTable, ...names: string[]): string[] =>
  same(options, ...names.filter((name) => options.numbers(name).length > 0));

function grouped(options: FlatTable, names: readonly string[]): string {
  const value = (name: string) =>
    options.fields[name]?.type === "long" ? BigInt(options.number(name)) : `[${listed(options, name)}]`;
  return names.map((name) => `${name} = ${value(name)}`).join(", ");
}

function padding(options: FlatTable): string[] {
  const sizes = options.numbers("padding").map(BigInt);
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
    ...same(options, "name", "version"),
    `decomposition = ${symbolOf(options.number("decomposition_subgraph_index"))}`,
    `composite_attributes = ${flexDictionary(options.data("composite_attributes")) ?? "{}"}`,
  ],
  convolution: (options) => [
    `dimension_numbers = #stablehlo.conv<raw ${grouped(options, fieldsLike(options, /_dimensions?$/))}>`,
    ...same(options, "feature_group_count", "batch_group_count"),
    ...optional(options, "window_strides", "lhs_dilation", "rhs_dilation", "window_reversal"),
    ...padding(options),
    ...precision(options),
  ],
  custom_call: (options, symbolOf) => [
    ...same(options, "call_target_name", "has_side_effect", "backend_config"),
    `called_computations = [${options.numbers("called_computations").map(symbolOf).join(", ")}]`,
  ],
  dot_general: (options) => [
    `dot_dimension_numbers = #stablehlo.dot<${grouped(options, fieldsLike(options, /_dimensions$/))}>`,
    ...precision(options),
  ],
  gather: (options) => [
    `dimension_numbers = #stablehlo.gather<${grouped(options, fieldsLike(options, /_(dims?|map)$/))}>`,
    ...same(options, "slice_sizes", "indices_are_sorted"),
  ],
  reduce_window: (options) => [
    ...same(options, "window_dimensions"),
    ...optional(options, "window_strides", "base_dilations", "window_dilations"),
    ...padding(options),
  ],
  rng_bit_generator: (options) => [`rng_algorithm = ${enumAttribute("rng_algorithm", options.enumName("algorithm"))}`],
  scatter: (options) => [
    `scatter_dimension_numbers = #stablehlo.scatter<${grouped(options, fieldsLike(options, /_dims?$/))}>`,
    ...same(options, "indices_are_sorted", "unique_indices"),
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
  return REGROUPED[name]?.(options, symbolOf) ?? same(options, ...own);
}

/** The subgraphs that an op runs as its regions, in order. This holds for TFLite's own `WHILE` and `IF` too. */
export const regionSubgraphs = (options: FlatTable): number[] =>
  fieldsLike(options, NAMES_SUBGRAPHS).flatMap((name) =>
    name.endsWith("indices") ? options.numbers(name) : options.number(name),
  );
