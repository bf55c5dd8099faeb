import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { CHUNK_BYTES, type Content, contentOf } from "../readers/content.ts";
import type { RandomAccess } from "../source/generated.ts";
import { errorCode } from "./file-errors.ts";
import { spooled } from "./spool.ts";

const RETRY_MILLISECONDS = 2;

/** A pipe that another process has made non-blocking may have nothing to give yet. */
function readWaiting(descriptor: number, buffer: Buffer, offset: number, position: number | null): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer, offset, Math.min(buffer.length - offset, CHUNK_BYTES), position);
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

/** Reads until the buffer is full or the input ends, and gives what was read. Without `start`, it reads on in order. */
function fill(descriptor: number, buffer: Buffer, start?: number): Buffer {
  let filled = 0;
  for (let count = -1; count !== 0 && filled < buffer.length; filled += count) {
    count = readWaiting(descriptor, buffer, filled, start === undefined ? null : start + filled);
  }
  return buffer.subarray(0, filled);
}

/** Every chunk but the last is full, so the first is long enough to tell one format from another. */
function* chunksOf(descriptor: number, chunkBytes: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(chunkBytes);
  for (let isFull = true; isFull; ) {
    const chunk = fill(descriptor, buffer);
    isFull = chunk.length === chunkBytes;
    if (chunk.length > 0) yield chunk;
  }
}

/**
 * A rule may ask for weights long after the reader has returned, so each read opens the file for itself.
 * A damaged file may claim any length, so no more is allocated than the file holds.
 */
const randomAccessTo = (path: string, size: number): RandomAccess => ({
  length: size,
  read(offset, length) {
    const descriptor = openSync(path, "r");
    try {
      return fill(descriptor, Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset))), offset);
    } finally {
      closeSync(descriptor);
    }
  },
});

/** The content of an open file or pipe. Its chunks can be read for as long as the descriptor is open. */
export function contentOfOpened(descriptor: number, path: string): Content {
  const stats = fstatSync(descriptor);
  // Standard input may be a file of which another process has read a part, so it is always read as a stream.
  if (descriptor === 0 || !stats.isFile() || stats.size === 0) {
    const stream = contentOf(path, chunksOf(descriptor, CHUNK_BYTES));
    return { ...stream, randomAccess: () => spooled(stream.chunks()) };
  }
  const chunks = chunksOf(descriptor, Math.min(stats.size + 1, CHUNK_BYTES));
  return contentOf(path, chunks, randomAccessTo(path, stats.size));
}
