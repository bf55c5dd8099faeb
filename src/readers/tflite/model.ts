// A .tflite file as plain data, with every index checked. Weights stay in the file.
import type { RandomAccess } from "../../source/generated.ts";
import type { BoundedBytes } from "../binary/bounded-bytes.ts";
import { FlatTable } from "./flat-table.ts";
import { LONGEST_FLEXBUFFER } from "./flex-attributes.ts";
import { enumName, schema } from "./schema.ts";

export interface Quantization {
  readonly scales: readonly number[];
  readonly zeroPoints: readonly number[];
  readonly axis: number;
  /** Blockwise, multi-axis or custom parameters, which stand in place of the others. */
  readonly details: FlatTable | undefined;
}

export interface Tensor {
  readonly index: number;
  readonly name: string;
  /** A value of the schema's `TensorType`. */
  readonly type: number;
  /** The sizes that the loader goes by, where a dynamic one is usually 1. */
  readonly shape: readonly number[];
  /** With -1 for a dynamic size. Empty where all are static. */
  readonly signature: readonly number[];
  readonly hasRank: boolean;
  readonly isVariable: boolean;
  readonly isExternal: boolean;
  readonly quantization: Quantization | undefined;
  readonly sparsity: FlatTable | undefined;
  readonly buffer: number;
  /** Undefined unless it is a constant. */
  readonly data: RandomAccess | undefined;
}

export interface Operator {
  /** Its place in its subgraph. */
  readonly node: number;
  /** Such as `CONV_2D`, or `BUILTIN_250` for a code that is newer than the schema. */
  readonly builtin: string;
  readonly customCode: string;
  readonly version: number;
  /** An optional input that is left out is undefined. */
  readonly inputs: readonly (Tensor | undefined)[];
  readonly outputs: readonly Tensor[];
  readonly intermediates: readonly Tensor[];
  /** Undefined where the file has none, or those of another builtin, which the runtime ignores. */
  readonly options: FlatTable | undefined;
  readonly customOptions: RandomAccess;
}

export interface Subgraph {
  readonly name: string;
  readonly tensors: readonly Tensor[];
  readonly inputs: readonly Tensor[];
  readonly outputs: readonly Tensor[];
  readonly operators: readonly Operator[];
}

export interface Signature {
  readonly key: string;
  readonly subgraph: Subgraph;
  readonly inputs: ReadonlyMap<Tensor, string>;
  readonly outputs: ReadonlyMap<Tensor, string>;
}

export interface Model {
  readonly version: number;
  readonly description: string;
  readonly subgraphs: readonly Subgraph[];
  readonly signatures: readonly Signature[];
}

const NO_TENSOR = -1;

export function entryOf<Item>(file: BoundedBytes, items: readonly Item[], index: number, what: string): Item {
  const item = items[index];
  if (item === undefined) throw file.damaged(`it refers to ${what} ${index}, but has only ${items.length}`);
  return item;
}

/** Data past the end of the FlatBuffer has an offset from the start of the file. The offsets 0 and 1 mean none. */
function dataOf(file: BoundedBytes, table: FlatTable, inline: string, prefix: string, what: string): RandomAccess {
  const offset = table.number(`${prefix}offset`);
  return offset > 1 ? file.window(offset, table.number(`${prefix}size`), what) : table.data(inline);
}

function readQuantization(table: FlatTable | undefined): Quantization | undefined {
  if (!table) return undefined;
  const [scales, details] = [table.numbers("scale"), table.table("details")];
  if (scales.length === 0 && !details) return undefined;
  return { scales, zeroPoints: table.numbers("zero_point"), axis: table.number("quantized_dimension"), details };
}

function tensorOf(file: BoundedBytes, table: FlatTable, index: number, buffers: readonly RandomAccess[]): Tensor {
  const buffer = table.number("buffer");
  const data = buffer === 0 ? undefined : entryOf(file, buffers, buffer, "buffer");
  return {
    index,
    name: table.string("name"),
    type: table.number("type"),
    shape: table.numbers("shape"),
    signature: table.numbers("shape_signature"),
    hasRank: table.number("has_rank") !== 0,
    isVariable: table.number("is_variable") !== 0,
    isExternal: table.number("external_buffer") !== 0,
    quantization: readQuantization(table.table("quantization")),
    sparsity: table.table("sparsity"),
    buffer,
    data: data?.length ? data : undefined,
  };
}

function codeOf(table: FlatTable) {
  // Old files fill only the first field, and some new ones only the second.
  const code = Math.max(table.number("deprecated_builtin_code"), table.number("builtin_code"));
  const builtin = enumName("BuiltinOperator", code) ?? `BUILTIN_${code >>> 0}`;
  return {
    builtin,
    customCode: builtin === "CUSTOM" ? table.string("custom_code") : "",
    version: table.number("version"),
  };
}

type Code = ReturnType<typeof codeOf>;

function subgraphOf(
  file: BoundedBytes,
  table: FlatTable,
  codes: readonly Code[],
  buffers: readonly RandomAccess[],
): Subgraph {
  const tensors = table.tables("tensors").map((each, index) => tensorOf(file, each, index, buffers));
  const tensorAt = (index: number) => (index === NO_TENSOR ? undefined : entryOf(file, tensors, index, "tensor"));
  const listed = (owner: FlatTable, name: string) => owner.numbers(name).flatMap((index) => tensorAt(index) ?? []);
  const operators = table.tables("operators").map((operator, node): Operator => {
    const code = entryOf(file, codes, operator.number("opcode_index"), "operator code");
    const options = [operator.table("builtin_options"), operator.table("builtin_options_2")].find(
      (each) => each && each.type === schema().options[code.builtin],
    );
    const customOptions = dataOf(file, operator, "custom_options", "large_custom_options_", "a custom op's data");
    // Short FlexBuffers are decoded for each operator that names them.
    const { length } = options?.fields.composite_attributes ? options.data("composite_attributes") : customOptions;
    if (length <= LONGEST_FLEXBUFFER) file.spend(length);
    return {
      ...code,
      node,
      inputs: operator.numbers("inputs").map(tensorAt),
      outputs: listed(operator, "outputs"),
      intermediates: listed(operator, "intermediates"),
      options,
      customOptions,
    };
  });
  return {
    name: table.string("name"),
    tensors,
    inputs: listed(table, "inputs"),
    outputs: listed(table, "outputs"),
    operators,
  };
}

function signatureOf(file: BoundedBytes, table: FlatTable, subgraphs: readonly Subgraph[]): Signature {
  const subgraph = entryOf(file, subgraphs, table.number("subgraph_index"), "subgraph");
  const names = (list: string) =>
    new Map(
      table
        .tables(list)
        .map((each) => [entryOf(file, subgraph.tensors, each.number("tensor_index"), "tensor"), each.string("name")]),
    );
  return { key: table.string("signature_key"), subgraph, inputs: names("inputs"), outputs: names("outputs") };
}

export function modelOf(file: BoundedBytes): Model {
  const root = FlatTable.root(file, "Model");
  const codes = root.tables("operator_codes").map(codeOf);
  const buffers = root.tables("buffers").map((each, index) => dataOf(file, each, "data", "", `buffer ${index}`));
  const subgraphs = root.tables("subgraphs").map((each) => subgraphOf(file, each, codes, buffers));
  if (subgraphs.length === 0) throw file.damaged("it has no subgraph");
  const signatures = root.tables("signature_defs").map((each) => signatureOf(file, each, subgraphs));
  return { version: root.number("version"), description: root.string("description"), subgraphs, signatures };
}
