import { closeSync, existsSync, openSync } from "node:fs";
import { UserError } from "../diagnostics/user-error.ts";
import { type Content, chunksIn, contentOf } from "../readers/content.ts";
import { savedModelRefusal } from "../readers/other-formats.ts";
import { readMlir } from "../readers/read-mlir.ts";
import { type SourceText, STDIN_PATH } from "../source/source-text.ts";
import { contentOfOpened } from "./file-content.ts";
import { errorCode, explainedFileError } from "./file-errors.ts";
import { gunzipped, isGzip } from "./gzip.ts";

export const STDIN = "-";

export type Read = (content: Content) => SourceText;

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

/** What to throw for an error that came up while an input was read. */
function refusalOf(path: string, error: unknown): unknown {
  const isSavedModel = errorCode(error) === "EISDIR" && existsSync(`${path}/saved_model.pb`);
  const explained = isSavedModel ? new UserError(savedModelRefusal(path)) : explainedFileError("", error);
  return explained instanceof UserError ? new UnreadableInput(path, explained.message) : explained;
}

const open = (path: string): number => (path === STDIN ? 0 : openSync(path, "r"));

/** Reads a file as it is, or standard input for `-`. Throws UnreadableInput for one that is missing, or is refused. */
export function readSource(path: string, read: Read = readMlir): SourceText {
  let descriptor = 0;
  try {
    descriptor = open(path);
    return read(contentOfOpened(descriptor, shownPath(path)));
  } catch (error) {
    throw refusalOf(path, error);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

/** Reads an input of a command: as `readSource` does, but through gzip if it is packed. */
export async function readInput(path: string, read: Read = readMlir): Promise<SourceText> {
  let descriptor = 0;
  try {
    descriptor = open(path);
    const content = contentOfOpened(descriptor, shownPath(path));
    if (!isGzip(content)) return read(content);
    const bytes = await gunzipped(content);
    return read(contentOf(content.path, chunksIn(bytes), bytes)).asGenerated();
  } catch (error) {
    throw refusalOf(path, error);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}
