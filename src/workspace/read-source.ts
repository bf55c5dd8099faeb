import { closeSync, existsSync, openSync } from "node:fs";
import { UserError } from "../diagnostics/user-error.ts";
import type { Content } from "../readers/content.ts";
import { savedModelRefusal } from "../readers/other-formats.ts";
import { readMlir } from "../readers/read-mlir.ts";
import { type SourceText, STDIN_PATH } from "../source/source-text.ts";
import { contentOfOpened } from "./file-content.ts";
import { errorCode, explainingFileErrors } from "./file-errors.ts";

export const STDIN = "-";

type Read = (content: Content) => SourceText;

function readFile(path: string, read: Read): SourceText {
  const descriptor = openSync(path, "r");
  try {
    return read(contentOfOpened(descriptor, path));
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
export function readSource(path: string, read: Read = readMlir): SourceText {
  try {
    return explainingFileErrors("", () =>
      path === STDIN ? read(contentOfOpened(0, STDIN_PATH)) : readFile(path, read),
    );
  } catch (error) {
    throw error instanceof UserError ? new UnreadableInput(path, error.message) : error;
  }
}
