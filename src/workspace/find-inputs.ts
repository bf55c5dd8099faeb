import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UserError } from "../diagnostics/user-error.ts";
import { counted } from "../diagnostics/wording.ts";
import { forwardSlashes } from "../report/paths.ts";
import { statOrUndefined } from "./file-errors.ts";
import { STDIN } from "./read-source.ts";
import { type Walk, walkFolder } from "./walk-folder.ts";

const isMlirName = (path: string): boolean => /\.mlir$/i.test(path);

/** The files that a glob matches. Undefined if the pattern is not a glob, or its base folder does not exist. */
async function expandGlob(pattern: string): Promise<Walk | undefined> {
  const { default: picomatch } = await import("picomatch");
  const { base, glob, isGlob, prefix } = picomatch.scan(forwardSlashes(pattern), { noparen: !pattern.includes("|") });
  const root = base || ".";
  if (!isGlob || prefix?.includes("!") || !statOrUndefined(root)?.isDirectory()) return undefined;
  const { withPlainParentheses } = await import("../config/globs.ts");
  const matches = picomatch(withPlainParentheses(glob), { dot: true });
  // `models/**` and `models/*` match only MLIR files, as naming the folder would.
  const takesAnyName = /(^|\/)\*+$/.test(glob);
  const wanted = (path: string) => matches(forwardSlashes(relative(root, path))) && (!takesAnyName || isMlirName(path));
  return walkFolder(root, wanted, glob.includes("**") ? Infinity : glob.split("/").length);
}

async function expand(argument: string): Promise<Walk> {
  const asGiven = { paths: [argument], ignored: 0 };
  if (argument === STDIN) return asGiven;
  const stats = statOrUndefined(argument);
  if (!stats) {
    const matched = await expandGlob(argument);
    return matched && (matched.paths.length > 0 || matched.ignored > 0) ? matched : asGiven;
  }
  if (!stats.isDirectory()) return asGiven;
  const walk = await walkFolder(argument, isMlirName);
  return walk.paths.length === 0 && existsSync(join(argument, "saved_model.pb")) ? asGiven : walk;
}

/**
 * The inputs that the arguments name, each once: files as they are, the `*.mlir` in folders, and the matches of globs.
 * An argument that names nothing stays in the list, so that reading it says why. Throws where there is no input at all.
 */
export async function findInputs(args: readonly string[]): Promise<string[]> {
  const inputs = new Map<string, string>();
  let ignored = 0;
  for (const argument of args) {
    const walk = await expand(argument);
    ignored += walk.ignored;
    for (const path of walk.paths) {
      const identity = path === STDIN ? path : resolve(path);
      if (!inputs.has(identity)) inputs.set(identity, path);
    }
  }
  if (inputs.size > 0) return [...inputs.values()];
  const hint = ignored > 0 ? `; .gitignore hides ${counted(ignored, "path")} there: name one to lint it anyway` : "";
  throw new UserError(
    `no .mlir file found in ${args.map((each) => (each === "." ? "this folder" : each)).join(", ")}${hint}`,
  );
}
