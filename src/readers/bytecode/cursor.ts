import type { RandomAccess } from "../../source/generated.ts";
import type { BoundedBytes } from "../binary/bounded-bytes.ts";

const PADDING = 0xcb;
const NO_BYTES = Buffer.alloc(0);

/** Where some bytes are in the file. */
export interface Stretch {
  readonly start: number;
  readonly length: number;
}

/** A number, and the flag that is stored in its lowest bit. */
export const withFlag = (stored: number): [value: number, flag: boolean] => [Math.floor(stored / 2), stored % 2 === 1];

/** Reads one part of a bytecode file in order, and never past that part's end. */
export class Cursor {
  private page: Buffer = NO_BYTES;
  private pageStart = 0;

  /** `what` names the part in errors. */
  constructor(
    readonly file: BoundedBytes,
    public at: number,
    private readonly end: number,
    private readonly what: string,
  ) {}

  get remaining(): number {
    return this.end - this.at;
  }

  byte(): number {
    if (this.at >= this.end) throw this.file.damaged(`${this.what} ends too soon`);
    if (this.at - this.pageStart >= this.page.length) {
      this.page = this.file.restOfPage(this.at);
      this.pageStart = this.at;
    }
    return this.page[this.at++ - this.pageStart] as number;
  }

  /** The trailing zeros of the first byte count the bytes that follow. Above 2^53 the result is rounded. */
  varint(): number {
    const first = this.byte();
    if (first & 1) return first >> 1;
    const more = first === 0 ? 8 : 31 - Math.clz32(first & -first);
    let value = first >> (more + 1);
    for (let at = 0, scale = first === 0 ? 1 : 128 >> more; at < more; at++, scale *= 256) value += this.byte() * scale;
    return value;
  }

  /** A zigzag varint, with all its 64 bits. */
  signed(): bigint {
    const start = this.at;
    const rounded = this.varint();
    let stored = BigInt(rounded);
    if (rounded > Number.MAX_SAFE_INTEGER) {
      const last = this.file.bytes(this.at - 8, 8).readBigUInt64LE();
      stored = this.at - start === 9 ? last : last >> 8n;
    }
    return (stored >> 1n) ^ -(stored & 1n);
  }

  /** Checks a count of items against the bytes that are left, since each item takes at least one. */
  counted(count = this.varint()): number {
    if (count > this.remaining)
      throw this.file.damaged(`${this.what} claims ${count} items in ${this.remaining} bytes`);
    this.file.spend(count);
    return count;
  }

  list<Item>(read: () => Item, count = this.varint()): Item[] {
    // Most lists are short, and V8's first `push` would reserve 17 slots.
    const items = new Array<Item>(this.counted(count));
    for (let at = 0; at < count; at++) items[at] = read();
    return items;
  }

  /** The item of a table that the next number names. */
  item<Item>(table: readonly Item[], noun: string, index = this.varint()): Item {
    const item = table[index];
    if (item === undefined) throw this.file.damaged(`${this.what} refers to ${noun} ${index}, of ${table.length}`);
    return item;
  }

  /** Steps over some bytes, and gives the offset of the first. */
  skip(length: number, what: string): number {
    this.file.require(this.at, length, what);
    if (length > this.remaining) throw this.file.damaged(`${what} ends after ${this.what} does`);
    this.at += length;
    return this.at - length;
  }

  part(length: number, what: string): Cursor {
    return new Cursor(this.file, this.skip(length, what), this.at, what);
  }

  /** Bytes that stay in the file. */
  data(length: number, what: string): RandomAccess {
    return this.file.window(this.skip(length, what), length, what);
  }

  align(alignment: number): void {
    while (this.at % alignment !== 0) {
      if (this.byte() !== PADDING) throw this.file.damaged(`${this.what} has an alignment that its padding lacks`);
    }
  }

  requireEnd(): void {
    if (this.remaining > 0) throw this.file.damaged(`${this.what} has ${this.remaining} bytes left over`);
  }
}
