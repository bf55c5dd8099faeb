import nativePaths, { type PlatformPath } from "node:path";

/** A path as one word of a command: for cmd and PowerShell on Windows, and for a POSIX shell elsewhere. */
export function shellWord(path: string, { sep }: PlatformPath = nativePaths): string {
  const word = path.startsWith("-") ? `.${sep}${path}` : path;
  if (sep === "/") return /^[\w./@+,:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  // A backslash before the closing quote would escape it.
  return /^[\w./\\+:-]+$/.test(word) ? word : `"${word.replace(/\\$/, "\\\\")}"`;
}

/** The code may quote with `'`, and must have no `"`, `$`, `%` or `!`. Then every shell passes it on unchanged. */
export const pythonCommand = (code: string, path: string): string =>
  `python -c "import sys; ${code}" ${shellWord(path)}`;
