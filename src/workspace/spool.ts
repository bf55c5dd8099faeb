import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inMemory } from "../readers/content.ts";
import type { RandomAccess } from "../source/generated.ts";
import { explainingFileErrors } from "./file-errors.ts";

const MOST_IN_MEMORY = 1 << 24;

/** A rule may ask for weights long after a reader has returned, so a file is open for as long as it can be read. */
const closing = new FinalizationRegistry(closeSync);

/** The file has no name from the start, so nothing is left behind however the run ends. */
function openNameless(): number {
  const path = join(tmpdir(), `mlir-lint-${crypto.randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

/** Keeps the bytes of a stream so that they can be read in any order: a few in memory, and more in a temporary file. */
export class Spool {
  length = 0;
  private readonly held: Buffer[] = [];
  private descriptor: number | undefined;

  /** The chunk's memory is free for reuse once this returns. */
  add(chunk: Buffer): void {
    this.length += chunk.length;
    if (this.length <= MOST_IN_MEMORY) this.held.push(Buffer.from(chunk));
    else explainingFileErrors(`it needs a temporary file in ${tmpdir()}: `, () => this.write(chunk));
  }

  finish(): RandomAccess {
    if (this.descriptor === undefined) return inMemory(Buffer.concat(this.held));
    return {
      length: this.length,
      read: (offset, length) => {
        const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.length - offset)));
        return bytes.subarray(0, bytes.length && readSync(this.descriptor as number, bytes, 0, bytes.length, offset));
      },
    };
  }

  private write(chunk: Buffer): void {
    if (this.descriptor === undefined) {
      this.descriptor = openNameless();
      closing.register(this, this.descriptor);
    }
    for (const piece of [...this.held.splice(0), chunk]) writeFileSync(this.descriptor, piece);
  }
}

export function spooled(chunks: Iterable<Buffer>): RandomAccess {
  const spool = new Spool();
  for (const chunk of chunks) spool.add(chunk);
  return spool.finish();
}
