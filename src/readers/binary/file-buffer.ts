import { ByteBuffer } from "flatbuffers";
import type { BoundedBytes } from "./bounded-bytes.ts";

/**
 * A FlatBuffer in a file. The library checks no bounds and wants the whole file in memory, but all its reads of
 * numbers go through the three methods that this overrides.
 */
export class FileBuffer extends ByteBuffer {
  constructor(readonly file: BoundedBytes) {
    super(new Uint8Array());
  }

  override readUint8(offset: number): number {
    return this.file.byte(offset);
  }

  override readUint16(offset: number): number {
    return this.file.byte(offset) | (this.file.byte(offset + 1) << 8);
  }

  override readInt32(offset: number): number {
    return this.readUint16(offset) | (this.readUint16(offset + 2) << 16);
  }
}

/** The position of a table's field, by its slot in the schema. Undefined where the field is absent. */
export function fieldAt(buffer: ByteBuffer, table: number, slot: number): number | undefined {
  const offset = buffer.__offset(table, 4 + 2 * slot);
  return offset === 0 ? undefined : table + offset;
}
