// Writes .tflite files for tests and benchmarks.
import { Builder } from "flatbuffers";
import { schema } from "../../readers/tflite/schema.ts";

/** The fields of a table by their names in the schema. A member of a union names its table in `kind`. */
export interface Fields {
  readonly [name: string]: Value | undefined;
}

type Value = number | boolean | string | Uint8Array | Fields | readonly Value[];

const SIZES: Readonly<Record<string, number>> = { bool: 1, byte: 1, ubyte: 1, ushort: 2, long: 8, ulong: 8 };

const storageOf = (type: string): string => schema().enums[type]?.storage ?? type;
const sizeOf = (type: string): number => SIZES[storageOf(type)] ?? 4;
const isOffset = (type: string): boolean =>
  type === "string" || type.startsWith("[") || type in schema().tables || type in schema().unions;

function addScalar(builder: Builder, type: string, value: Value): void {
  const number = typeof value === "string" ? (schema().enums[type]?.names.indexOf(value) ?? -1) : Number(value);
  const size = sizeOf(type);
  if (type === "float") builder.addFloat32(number);
  else if (size === 8) builder.addInt64(BigInt(number));
  else builder[size === 1 ? "addInt8" : size === 2 ? "addInt16" : "addInt32"](number);
}

function addVector(builder: Builder, type: string, items: readonly Value[]): number {
  const offsets = isOffset(type) ? items.map((item) => addObject(builder, type, item)) : undefined;
  builder.startVector(sizeOf(type), items.length, sizeOf(type));
  if (offsets) for (const offset of offsets.reverse()) builder.addOffset(offset);
  else for (const item of items.toReversed()) addScalar(builder, type, item);
  return builder.endVector();
}

function addTable(builder: Builder, type: string, { kind, ...values }: Fields): number {
  const fields = schema().tables[String(kind ?? type)] ?? {};
  const entries = Object.entries(values).flatMap(([name, value]) => {
    const field = fields[name];
    if (!field) throw new Error(`${kind ?? type} has no field ${name}`);
    if (value === undefined) return [];
    return { ...field, value, offset: isOffset(field.type) ? addObject(builder, field.type, value) : undefined };
  });
  builder.startObject(Math.max(0, ...entries.map(({ slot }) => slot + 1)));
  for (const { slot, type, value, offset } of entries) {
    const members = schema().unions[type];
    if (members) builder.addFieldInt8(slot - 1, members.indexOf(String((value as Fields).kind)) + 1, 0);
    if (offset === undefined) addScalar(builder, type, value);
    else builder.addOffset(offset);
    builder.slot(slot);
  }
  return builder.endObject();
}

function addObject(builder: Builder, type: string, value: Value): number {
  if (typeof value === "string") return builder.createString(value);
  if (value instanceof Uint8Array) return builder.createByteVector(value);
  return Array.isArray(value) ? addVector(builder, type.slice(1, -1), value) : addTable(builder, type, value as Fields);
}

/** A tensor may have its `data`, as a typed array or as the fields of a buffer, in place of a buffer's index. */
export interface GraphSpec {
  readonly name?: string;
  readonly tensors: readonly (Fields | { readonly data: ArrayBufferView })[];
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
  /** An operator has the fields of its `code`, or just the name of a builtin, in place of a code's index. */
  readonly operators: readonly Fields[];
}

export function tfliteFile(graphs: readonly GraphSpec[], more: Fields = {}): Buffer {
  const buffers: Value[] = [{}];
  const codes: Value[] = [];
  const bufferOf = (data: Value | ArrayBufferView) =>
    ArrayBuffer.isView(data) ? { data: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) } : data;
  const subgraphs = graphs.map((graph) => ({
    ...graph,
    tensors: graph.tensors.map(({ data, ...tensor }) =>
      data ? { ...tensor, buffer: buffers.push(bufferOf(data)) - 1 } : tensor,
    ),
    operators: graph.operators.map(({ code = "ADD", ...operator }) => ({
      opcode_index: codes.push(typeof code === "object" ? code : { builtin_code: code }) - 1,
      ...operator,
    })),
  }));
  const builder = new Builder();
  builder.finish(
    addTable(builder, "Model", { version: 3, operator_codes: codes, subgraphs, buffers, ...more }),
    "TFL3",
  );
  return Buffer.from(builder.asUint8Array());
}
