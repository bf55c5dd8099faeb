import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Ignore } from "ignore";
import { forwardSlashes } from "../report/paths.ts";

/** The `.gitignore` files that govern a folder, from the outermost in. All paths here are absolute. */
export type IgnoreChain = readonly { readonly folder: string; readonly patterns: Ignore }[];

/** Adds a folder's own `.gitignore`, if it has a readable one. */
export async function enterFolder(chain: IgnoreChain, folder: string): Promise<IgnoreChain> {
  let text: string;
  try {
    text = readFileSync(join(folder, ".gitignore"), "utf8");
  } catch {
    return chain;
  }
  const { default: ignore } = await import("ignore");
  return [...chain, { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
}

export function isIgnored(chain: IgnoreChain, path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of chain.toReversed()) {
    const { ignored, unignored } = patterns.test(forwardSlashes(relative(folder, path)) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The folders around this one, from the root of its repository, or outside one from the current folder. */
function governingFolders(folder: string): string[] {
  const around: string[] = [];
  for (let inner = folder; !existsSync(join(inner, ".git")); inner = dirname(inner)) {
    if (dirname(inner) === inner) return around.filter((each) => (each + sep).startsWith(process.cwd() + sep));
    around.unshift(dirname(inner));
  }
  return around;
}

/**
 * The `.gitignore` files above a folder.
 * If they ignore the folder itself, the user named it on purpose, so none applies.
 */
export async function chainAbove(folder: string): Promise<IgnoreChain> {
  let chain: IgnoreChain = [];
  for (const around of governingFolders(folder)) chain = await enterFolder(chain, around);
  return isIgnored(chain, folder, true) ? [] : chain;
}
