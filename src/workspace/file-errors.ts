import { type Stats, statSync } from "node:fs";
import { UserError } from "../diagnostics/user-error.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "it is a folder",
  EEXIST: "a file stands where a folder should",
  ERR_INVALID_ARG_VALUE: "the name holds a null character",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "the disk is full",
};

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** The system's refusal as a UserError that starts with the prefix. Any other error stays as it is. */
export function explainedFileError(prefix: string, error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const reason = "path" in error && error.path === "" ? "the path is empty" : REASONS[errorCode(error) ?? ""];
  return reason || "syscall" in error ? new UserError(prefix + (reason ?? error.message)) : error;
}

/** Runs file operations, and explains the system's refusal. */
export function explainingFileErrors<Result>(prefix: string, operate: () => Result): Result {
  try {
    return operate();
  } catch (error) {
    throw explainedFileError(prefix, error);
  }
}

export function statOrUndefined(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
