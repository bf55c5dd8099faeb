import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UserError } from "../diagnostics/user-error.ts";
import { counted } from "../diagnostics/wording.ts";
import { forwardSlashes } from "../report/paths.ts";
import { DEFAULT_EXTENSIONS, endsInAny, extensionsText, modelKindOf, passedOverText } from "./extensions.ts";
import { statOrUndefined } from "./file-errors.ts";
import { STDIN } from "./read-source.ts";
import { type Walk, walkFolder } from "./walk-folder.ts";

/** What the settings say of the files under one folder. */
interface FolderSettings {
  readonly extensions: readonly string[];
  readonly ignores?: (path: string) => boolean;
}

type SettingsOf = (folder: string) => Promise<FolderSettings>;

interface Expansion extends Walk {
  readonly passedOver?: readonly string[];
  readonly extensions?: readonly string[];
}

/** The files under a folder that match and have one of its endings, and the models that match but have none. */
async function filesIn(
  root: string,
  settingsOf: SettingsOf,
  matches = (_: string) => true,
  depth?: number,
): Promise<Expansion> {
  const { extensions, ignores } = await settingsOf(root);
  const isModel = (path: string) => modelKindOf(path) !== undefined;
  const isPassedOver = (path: string) => isModel(path) && !endsInAny(path, extensions);
  const { paths, ignored } = await walkFolder(
    root,
    (path) => (endsInAny(path, extensions) || isModel(path)) && matches(path),
    depth,
  );
  const passedOver = paths.filter((path) => isPassedOver(path) && !ignores?.(path));
  return { paths: paths.filter((path) => !isPassedOver(path)), ignored, passedOver, extensions };
}

/** The files that a glob matches. Undefined if the pattern is not a glob, or its base folder does not exist. */
async function expandGlob(pattern: string, settingsOf: SettingsOf): Promise<Expansion | undefined> {
  const { default: picomatch } = await import("picomatch");
  const { base, glob, isGlob, prefix } = picomatch.scan(forwardSlashes(pattern), { noparen: !pattern.includes("|") });
  const root = base || ".";
  if (!isGlob || prefix?.includes("!") || !statOrUndefined(root)?.isDirectory()) return undefined;
  const { withPlainParentheses } = await import("../config/globs.ts");
  const matches = picomatch(withPlainParentheses(glob), { dot: true });
  const wanted = (path: string) => matches(forwardSlashes(relative(root, path)));
  const depth = glob.includes("**") ? Infinity : glob.split("/").length;
  // `models/**` and `models/*` match only the files that naming the folder would.
  return /(^|\/)\*+$/.test(glob) ? filesIn(root, settingsOf, wanted, depth) : walkFolder(root, wanted, depth);
}

async function expand(argument: string, settingsOf: SettingsOf): Promise<Expansion> {
  const asGiven = { paths: [argument], ignored: 0 };
  if (argument === STDIN) return asGiven;
  const stats = statOrUndefined(argument);
  if (!stats) {
    const matched = await expandGlob(argument, settingsOf);
    return matched && (matched.paths.length > 0 || matched.ignored > 0 || matched.passedOver?.length)
      ? matched
      : asGiven;
  }
  if (!stats.isDirectory()) return asGiven;
  const found = await filesIn(argument, settingsOf);
  return found.paths.length === 0 && existsSync(join(argument, "saved_model.pb")) ? asGiven : found;
}

/** Keeps the first spelling of each file. */
function byIdentity(paths: readonly string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const path of paths) {
    const identity = path === STDIN ? path : resolve(path);
    if (!files.has(identity)) files.set(identity, path);
  }
  return files;
}

/**
 * The inputs that the arguments name, each once: files as they are, those with the right endings in folders, and the
 * matches of globs. An argument that names nothing stays in the list, so that reading it says why. Throws where there is
 * no input at all.
 */
export async function findInputs(
  args: readonly string[],
  settingsOf: SettingsOf,
): Promise<{ paths: string[]; passedOver: string[] }> {
  const found: Expansion[] = [];
  for (const argument of args) found.push(await expand(argument, settingsOf));
  const inputs = byIdentity(found.flatMap(({ paths }) => paths));
  const others = byIdentity(found.flatMap((each) => each.passedOver ?? []));
  const passedOver = [...others].flatMap(([identity, path]) => (inputs.has(identity) ? [] : path));
  if (inputs.size > 0) return { paths: [...inputs.values()], passedOver };
  const ignored = found.reduce((sum, each) => sum + each.ignored, 0);
  const hint = ignored > 0 ? `; .gitignore hides ${counted(ignored, "path")} there: name one to lint it anyway` : "";
  const endings = extensionsText(found.flatMap(({ extensions }) => extensions ?? DEFAULT_EXTENSIONS));
  const places = args.map((each) => (each === "." ? "this folder" : each)).join(", ");
  throw new UserError(
    [`no ${endings} file found in ${places}${hint}`, passedOverText(passedOver)].filter(Boolean).join(". "),
  );
}
