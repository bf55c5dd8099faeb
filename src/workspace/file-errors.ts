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

/** Runs file operations, turning the system's refusal into a UserError that starts with the prefix. */
export function explainingFileErrors<Result>(prefix: string, operate: () => Result): Result {
  try {
    return operate();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const reason = "path" in error && error.path === "" ? "the path is empty" : REASONS[errorCode(error) ?? ""];
    if (!reason && !("syscall" in error)) throw error;
    throw new UserError(prefix + (reason ?? error.message));
  }
}

export function statOrUndefined(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
