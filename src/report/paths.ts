import nativePaths, { type PlatformPath } from "node:path";
import { STDIN_PATH } from "../source/source-text.ts";

// Each function takes the platform's rules for paths last, so that those of Windows can be tested anywhere.

export const forwardSlashes = (path: string, { sep }: PlatformPath = nativePaths): string => path.replaceAll(sep, "/");

/**
 * A path as CI services and baselines want it: from a root, with forward slashes and no `./`.
 * One on another drive stays absolute.
 */
export const portablePath = (path: string, root = ".", paths: PlatformPath = nativePaths): string =>
  path === STDIN_PATH ? path : forwardSlashes(paths.relative(root, path), paths);

/** A portable path as a URI reference. The colon of a drive would otherwise read as the end of a scheme. */
export function uriOfPortablePath(path: string, paths: PlatformPath = nativePaths): string {
  const encoded = path.split("/").map(encodeURIComponent).join("/");
  if (!paths.isAbsolute(path)) return encoded;
  return path.startsWith("//") ? `file:${encoded}` : `file:///${encoded.replace("%3A", ":")}`;
}

/** Shortens an absolute path that lies in the current folder. */
export function withinCurrentFolder(path: string, folder = process.cwd(), paths: PlatformPath = nativePaths): string {
  if (!paths.isAbsolute(path)) return path;
  const inside = paths.relative(folder, path);
  return inside === "" || inside.split(paths.sep)[0] === ".." || paths.isAbsolute(inside) ? path : inside;
}
