import { ByteBuffer } from "flatbuffers";
import type { RandomAccess } from "../../source/generated.ts";
import type { BoundedBytes } from "../binary/bounded-bytes.ts";
import { FileBuffer, fieldAt } from "../binary/file-buffer.ts";
import { enumName, type Field, schema } from "./schema.ts";

type Scalar = readonly [bytes: number, read: (buffer: ByteBuffer, offset: number) => number];

const INT: Scalar = [4, (buffer, offset) => buffer.readInt32(offset)];
const UBYTE: Scalar = [1, (buffer, offset) => buffer.readUint8(offset)];
const SCALARS: Readonly<Record<string, Scalar>> = {
  bool: UBYTE,
  ubyte: UBYTE,
  byte: [1, (buffer, offset) => buffer.readInt8(offset)],
  ushort: [2, (buffer, offset) => buffer.readUint16(offset)],
  int: INT,
  int32: INT,
  uint: [4, (buffer, offset) => buffer.readUint32(offset)],
  float: [4, (buffer, offset) => buffer.readFloat32(offset)],
  long: [8, (buffer, offset) => buffer.readInt32(offset + 4) * 2 ** 32 + buffer.readUint32(offset)],
  ulong: [8, (buffer, offset) => buffer.readUint32(offset + 4) * 2 ** 32 + buffer.readUint32(offset)],
};

const OFFSET_BYTES = 4;
const MOST_READ_SINGLY = 16;

function scalarOf(type: string): Scalar {
  const scalar = SCALARS[schema().enums[type]?.storage ?? type];
  if (!scalar) throw new Error(`${type} is not a scalar`);
  return scalar;
}

/** A table of a .tflite file, whose fields are read by their names in the schema. An absent vector is empty. */
export class FlatTable {
  readonly fields: Readonly<Record<string, Field>>;

  private constructor(
    private readonly buffer: FileBuffer,
    private readonly position: number,
    readonly type: string,
  ) {
    this.fields = schema().tables[type] ?? {};
    buffer.file.require(position, OFFSET_BYTES, `its ${type} table`);
    buffer.file.spend(OFFSET_BYTES);
  }

  static root(file: BoundedBytes, type: string): FlatTable {
    const buffer = new FileBuffer(file);
    return new FlatTable(buffer, buffer.__indirect(0), type);
  }

  has(name: string): boolean {
    return this.locate(this.field(name).slot) !== undefined;
  }

  number(name: string): number {
    const { slot, type, default: fallback = 0 } = this.field(name);
    const at = this.locate(slot);
    return at === undefined ? fallback : scalarOf(type)[1](this.buffer, at);
  }

  /** Undefined for a value that is newer than the schema. */
  enumName(name: string): string | undefined {
    return enumName(this.field(name).type, this.number(name));
  }

  numbers(name: string): number[] {
    const [size, read] = scalarOf(this.field(name).type.slice(1, -1));
    const { start, count } = this.entries(name, size);
    // Scales come in thousands, and are fetched in one piece.
    const [source, first] =
      count > MOST_READ_SINGLY
        ? [new ByteBuffer(this.buffer.file.bytes(start, count * size)), 0]
        : [this.buffer, start];
    const numbers = new Array<number>(count);
    for (let index = 0; index < count; index++) numbers[index] = read(source, first + index * size);
    return numbers;
  }

  string(name: string): string {
    const { start, count } = this.entries(name, 1);
    return this.buffer.file.bytes(start, count).toString();
  }

  /** A vector of bytes, which is left in the file. */
  data(name: string): RandomAccess {
    const { start, count } = this.vector(name, 1);
    return this.buffer.file.window(start, count, name);
  }

  /** A table, or the member of a union. Undefined too for a member that is newer than the schema. */
  table(name: string): FlatTable | undefined {
    const { slot, type } = this.field(name);
    const at = this.locate(slot);
    if (at === undefined) return undefined;
    const members = schema().unions[type];
    const tag = members && this.locate(slot - 1);
    const held = members ? tag && members[this.buffer.readUint8(tag) - 1] : type;
    return held ? new FlatTable(this.buffer, this.buffer.__indirect(at), held) : undefined;
  }

  tables(name: string): FlatTable[] {
    const type = this.field(name).type.slice(1, -1);
    const { start, count } = this.entries(name, OFFSET_BYTES);
    return Array.from(
      { length: count },
      (_, index) => new FlatTable(this.buffer, this.buffer.__indirect(start + index * OFFSET_BYTES), type),
    );
  }

  private field(name: string): Field {
    const field = this.fields[name];
    if (!field) throw new Error(`the schema's ${this.type} has no field ${name}`);
    return field;
  }

  private locate(slot: number): number | undefined {
    return fieldAt(this.buffer, this.position, slot);
  }

  private vector(name: string, size: number): { start: number; count: number } {
    const at = this.locate(this.field(name).slot);
    if (at === undefined) return { start: 0, count: 0 };
    const [start, what] = [this.buffer.__vector(at), `${this.type}.${name}`];
    this.buffer.file.require(start, 0, what);
    const count = this.buffer.__vector_len(at) >>> 0;
    this.buffer.file.require(start, count * size, what);
    return { start, count };
  }

  /** A vector that is about to be decoded. */
  private entries(name: string, size: number): { start: number; count: number } {
    const vector = this.vector(name, size);
    this.buffer.file.spend(vector.count);
    return vector;
  }
}
