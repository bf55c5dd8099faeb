import { closeSync, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { basename, dirname } from "node:path";
import { UserError } from "../diagnostics/user-error.ts";
import { STDIN_PATH } from "../report/paths.ts";
import type { SourceText } from "../source/source-text.ts";
import { asUtf8 } from "./encoding.ts";
import { errorCode, explainingFileErrors } from "./file-errors.ts";
import { refusalOf, savedModelRefusal } from "./other-formats.ts";
import { TextBuilder } from "./text-builder.ts";

export const STDIN = "-";

const CHUNK_BYTES = 1 << 19;
const RETRY_MILLISECONDS = 2;
let sharedBuffer: Buffer | undefined;

/** A pipe that another process has made non-blocking may have nothing to give yet. */
function readWaiting(descriptor: number, buffer: Buffer, offset: number): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer, offset, buffer.length - offset, null);
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

/** Every chunk but the last is full, so the first holds all that tells one format from another. */
function* chunksOf(descriptor: number): Generator<Buffer> {
  sharedBuffer ??= Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let filled = 0;
  for (let count = -1; count !== 0; ) {
    count = readWaiting(descriptor, sharedBuffer, filled);
    filled += count;
    if (filled === CHUNK_BYTES || (count === 0 && filled > 0)) {
      yield sharedBuffer.subarray(0, filled);
      filled = 0;
    }
  }
}

/** Says why a file is of the wrong kind, going by its first chunk. */
type Refuse = (chunk: Buffer, path: string) => string | undefined;

function readOpened(descriptor: number, path: string, refuse: Refuse): SourceText {
  const builder = new TextBuilder();
  let first = true;
  for (const chunk of asUtf8(chunksOf(descriptor))) {
    const refusal = first && refuse(chunk, path === STDIN ? "FILE" : path);
    if (refusal) throw new UserError(refusal);
    first = false;
    builder.add(chunk);
  }
  return builder.finish(shownPath(path));
}

/** Node decodes names as UTF-8, so a Latin-1 one no longer opens its file. Its bytes are still in the folder. */
function nameOnDisk(path: string): string | Buffer {
  if (!basename(path).includes("\uFFFD") || existsSync(path)) return path;
  const [name, ...alike] = readdirSync(dirname(path), "buffer").filter((each) => each.toString() === basename(path));
  if (alike.length > 0) throw new UserError("its name is not UTF-8, and reads like another's; rename it");
  return name ? Buffer.concat([Buffer.from(`${dirname(path)}/`), name]) : path;
}

function readFile(path: string, refuse: Refuse): SourceText {
  const descriptor = openSync(nameOnDisk(path), "r");
  try {
    return readOpened(descriptor, path, refuse);
  } catch (error) {
    const isSavedModel = errorCode(error) === "EISDIR" && existsSync(`${path}/saved_model.pb`);
    throw isSavedModel ? new UserError(savedModelRefusal(path)) : error;
  } finally {
    closeSync(descriptor);
  }
}

export const shownPath = (path: string): string => (path === STDIN ? STDIN_PATH : path);

/** An input that cannot be linted, and why. */
export class UnreadableInput extends UserError {
  constructor(
    path: string,
    readonly reason: string,
  ) {
    super(`${shownPath(path)}: ${reason}`);
  }
}

/** Reads a file, or standard input for `-`. Throws UnreadableInput for one that is missing, or is refused. */
export function readSource(path: string, refuse: Refuse = refusalOf): SourceText {
  try {
    return explainingFileErrors("", () => (path === STDIN ? readOpened(0, path, refuse) : readFile(path, refuse)));
  } catch (error) {
    throw error instanceof UserError ? new UnreadableInput(path, error.message) : error;
  }
}
