// Which files a folder stands for, and what is said of the models that it leaves out.
import { basename } from "node:path";
import { groupBy } from "../collections/group-by.ts";
import { andList, counted } from "../diagnostics/wording.ts";

export const DEFAULT_EXTENSIONS = ["mlir"];

const MODEL_EXTENSIONS = ["mlir", "mlirbc", "tflite", "mlir.gz", "mlirbc.gz", "tflite.gz"];

const hasExtension = (path: string, extension: string): boolean => path.toLowerCase().endsWith(`.${extension}`);

/** The dot before an ending may be written or left out. */
const bare = (extension: string): string => extension.replace(/^\./, "").toLowerCase();

export const endsInAny = (path: string, extensions: readonly string[]): boolean =>
  extensions.some((extension) => hasExtension(path, bare(extension)));

export const extensionsText = (extensions: readonly string[]): string =>
  [...new Set(extensions.map((extension) => `.${bare(extension)}`))].join(" or ");

const SAVED_MODEL = "SavedModel";

/** The ending of a file that holds a model, or `SavedModel`. */
export function modelKindOf(path: string): string | undefined {
  if (/^saved_model\.pb(txt)?$/.test(basename(path))) return SAVED_MODEL;
  return MODEL_EXTENSIONS.find((extension) => hasExtension(path, extension));
}

/** A sentence on the model files that were not linted, and how to have them linted. Empty where there are none. */
export function passedOverText(paths: readonly string[]): string {
  const groups = groupBy(paths, modelKindOf);
  if (groups.size === 0) return "";
  const endings = MODEL_EXTENSIONS.filter((extension) => groups.has(extension));
  const savedModels = groups.get(SAVED_MODEL)?.length ?? 0;
  const counts = endings.map((ending) => counted(groups.get(ending)?.length ?? 0, `.${ending} file`));
  const ways = [
    ...(endings.length > 0
      ? [`--ext ${[...new Set([...DEFAULT_EXTENSIONS, ...endings])].join(",")} lints such files`]
      : []),
    ...(savedModels > 0 ? ["name a SavedModel's folder to see how to lint it"] : []),
  ];
  if (savedModels > 0) counts.push(counted(savedModels, SAVED_MODEL));
  return `Passed over ${andList(counts)}: ${ways.join("; ")}.`;
}
