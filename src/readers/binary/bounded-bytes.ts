import { UserError } from "../../diagnostics/user-error.ts";
import type { RandomAccess } from "../../source/generated.ts";

const PAGE_BYTES = 1 << 12;
const MOST_PAGES = 1024;

/** Parts of a file may be shared, but a sound file is not read many times over. */
const WORK_PER_BYTE = 4;
const LEAST_WORK = 1 << 16;
const MOST_WORK = 1 << 24;

/**
 * The structure of a binary file that may be cut or damaged. Every read is checked against the file's length, and all
 * reads together against a budget, so no offset or length that the file claims can cause a crash or a hang.
 */
export class BoundedBytes {
  private readonly pages = new Map<number, Buffer>();
  private work = 0;

  /** `kind` names the format in errors, such as "TFLite model". */
  constructor(
    private readonly file: RandomAccess,
    private readonly kind: string,
  ) {}

  get length(): number {
    return this.file.length;
  }

  damaged(reason: string): UserError {
    return new UserError(`this ${this.kind} is cut short or damaged: ${reason}`);
  }

  /** Throws unless the file has these bytes. */
  require(offset: number, length: number, what = "a part of it"): void {
    if (offset >= 0 && length >= 0 && offset + length <= this.length) return;
    const place = offset < 0 || length < 0 ? "lies before its start" : `ends at byte ${offset + length}`;
    throw this.damaged(`${what} ${place}, but the file has ${this.length} bytes`);
  }

  /** Counts entries that are about to be decoded. */
  spend(entries: number): void {
    this.work += entries;
    if (this.work > LEAST_WORK + WORK_PER_BYTE * this.length) {
      throw this.damaged("its parts overlap, and claim far more entries than it has bytes");
    }
    if (this.work > MOST_WORK) {
      throw new UserError(
        `this ${this.kind} is damaged or too large: it has over ${MOST_WORK} entries besides its weights`,
      );
    }
  }

  byte(offset: number): number {
    this.require(offset, 1);
    return this.page(Math.floor(offset / PAGE_BYTES))[offset % PAGE_BYTES] ?? 0;
  }

  bytes(offset: number, length: number, what?: string): Buffer {
    this.require(offset, length, what);
    const start = offset % PAGE_BYTES;
    if (length === 0) return Buffer.alloc(0);
    if (start + length > PAGE_BYTES) return this.read(offset, length);
    return this.page(Math.floor(offset / PAGE_BYTES)).subarray(start, start + length);
  }

  /** The bytes from an offset to the end of its page, for a reader that goes through them in order. */
  restOfPage(offset: number): Buffer {
    this.require(offset, 1);
    return this.page(Math.floor(offset / PAGE_BYTES)).subarray(offset % PAGE_BYTES);
  }

  /** A part of the file that is not read until someone asks. */
  window(offset: number, length: number, what: string): RandomAccess {
    this.require(offset, length, what);
    const { file } = this;
    return { length, read: (start, count) => file.read(offset + start, Math.max(0, Math.min(count, length - start))) };
  }

  private read(offset: number, length: number): Buffer {
    const bytes = this.file.read(offset, length);
    if (bytes.length < length) throw this.damaged("it shrank while it was read");
    return bytes;
  }

  private page(index: number): Buffer {
    let page = this.pages.get(index);
    if (page) return page;
    if (this.pages.size === MOST_PAGES) this.pages.clear();
    page = this.read(index * PAGE_BYTES, Math.min(PAGE_BYTES, this.length - index * PAGE_BYTES));
    this.pages.set(index, page);
    return page;
  }
}
