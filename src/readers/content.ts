import type { RandomAccess } from "../source/generated.ts";

/**
 * The bytes of one input: a file, a pipe, or a buffer.
 * A reader looks at `head`, then calls one of the methods once.
 */
export interface Content {
  /** The path of the input, or `<stdin>`. */
  readonly path: string;
  /** The first bytes, which are enough to tell one format from another. Valid until `chunks` is iterated. */
  readonly head: Buffer;
  /** All the bytes, in order. Each chunk may overwrite the memory of the one before. */
  chunks(): Iterable<Buffer>;
  /** A file is read on request. A pipe has to be read to its end first. */
  randomAccess(): RandomAccess;
}

export const CHUNK_BYTES = 1 << 19;

export function* chunksIn(bytes: RandomAccess, start = 0, end = bytes.length): Generator<Buffer> {
  for (let at = start; at < end; at += CHUNK_BYTES) yield bytes.read(at, Math.min(CHUNK_BYTES, end - at));
}

export const inMemory = (bytes: Buffer): RandomAccess => ({
  length: bytes.length,
  read: (offset, length) => bytes.subarray(offset, offset + length),
});

/** Content that arrives in chunks. The first chunk is its head. Bytes that are in memory are a list of one chunk. */
export function contentOf(path: string, stream: Iterable<Buffer>, file?: RandomAccess): Content {
  const iterator = stream[Symbol.iterator]();
  const first = iterator.next();
  function* chunks(): Generator<Buffer> {
    for (let next = first; !next.done; next = iterator.next()) yield next.value;
  }
  return {
    path,
    head: first.done ? Buffer.alloc(0) : first.value,
    chunks,
    randomAccess: () => file ?? inMemory(Buffer.concat(Array.from(chunks(), (chunk) => Buffer.from(chunk)))),
  };
}
