import { closeSync, openSync, writeFileSync } from "node:fs";
import { explainingWriteErrors, isStream, prepareToWrite, writeAtomically } from "../workspace/write-atomically.ts";

const BATCH_LENGTH = 1 << 16;

/** Prints what a look-up found: as text, or under `--format json` as one object. */
export function printAnswer({ format }: { format?: string }, data: object, asText: () => string): void {
  process.stdout.write(format === "json" ? `${JSON.stringify({ version: 1, ...data }, null, 2)}\n` : asText());
}

/** Resolves once the reader has taken the piece, or is gone. */
export const writeOut = (piece: string | Uint8Array): Promise<unknown> =>
  new Promise((sent) => process.stdout.write(piece, sent));

/** Where a report goes. Pieces are sent in batches, and never faster than the reader takes them. */
export class Output {
  private batch = "";

  private constructor(
    private readonly send: (text: string) => unknown,
    private readonly release?: () => void,
  ) {}

  static toStandardOutput(): Output {
    return new Output(writeOut);
  }

  /** A file is written when the report is complete, so an interrupted run leaves nothing behind. */
  static toFile(path: string): Output {
    if (isStream(path)) return Output.toStream(path);
    prepareToWrite(path);
    const pieces: Buffer[] = [];
    return new Output(
      (text) => pieces.push(Buffer.from(text)),
      () => writeAtomically(path, pieces),
    );
  }

  private static toStream(path: string): Output {
    const descriptor = explainingWriteErrors(path, () => openSync(path, "w"));
    return new Output(
      (text) => explainingWriteErrors(path, () => writeFileSync(descriptor, text)),
      () => closeSync(descriptor),
    );
  }

  async write(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) {
      this.batch += piece;
      if (this.batch.length >= BATCH_LENGTH) await this.flush();
    }
  }

  async flush(): Promise<void> {
    const text = this.batch;
    this.batch = "";
    if (text !== "") await this.send(text);
  }

  async close(): Promise<void> {
    await this.flush();
    this.release?.();
  }
}
