import { relative, sep } from "node:path";
import { STDIN_PATH } from "../source/source-text.ts";

export const forwardSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** A path as CI services and baselines want it: from a root, with forward slashes and no `./`. */
export const portablePath = (path: string, root = "."): string =>
  path === STDIN_PATH ? path : forwardSlashes(relative(root, path));

/** Shortens an absolute path that lies in the current folder. */
export function withinCurrentFolder(path: string): string {
  const folder = process.cwd() + sep;
  return path.startsWith(folder) ? path.slice(folder.length) : path;
}
