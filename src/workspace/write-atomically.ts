import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { explainingFileErrors, statOrUndefined } from "./file-errors.ts";

/** These name an open descriptor, whose owner would not see a file that is renamed into its place. */
const DESCRIPTOR = /^\/(dev\/(stdout|stderr|fd\/\d+)|proc\/\w+\/fd\/\d+)$/;

/** Whether a path is a device or a pipe, which can be written to but not replaced. */
export const isStream = (path: string): boolean => DESCRIPTOR.test(path) || statOrUndefined(path)?.isFile() === false;

/** The file that writing to a path would change or create. It follows links, even to a file that is not there yet. */
function fileBehind(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? fileBehind(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

export const explainingWriteErrors = <Result>(path: string, operate: () => Result): Result =>
  explainingFileErrors(`cannot write ${path}: `, operate);

/** Makes the folder of a file, and throws unless the file can be replaced. Gives the file behind any links. */
export function prepareToWrite(path: string): string {
  return explainingWriteErrors(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    const file = fileBehind(path);
    // An empty path has no file name, and this call says so.
    if (file === "" || statOrUndefined(file)) accessSync(file, constants.W_OK);
    accessSync(dirname(file), constants.W_OK);
    return file;
  });
}

/** Only root may give a file away, but any member of its group may keep it in that group. */
function copyAccess(descriptor: number, { uid, gid, mode }: Stats): void {
  const isRoot = process.getuid?.() === 0;
  const own = fstatSync(descriptor);
  if (isRoot && uid !== own.uid) fchownSync(descriptor, uid, gid);
  else if (gid !== own.gid && (isRoot || process.getgroups?.().includes(gid))) fchownSync(descriptor, own.uid, gid);
  fchmodSync(descriptor, mode);
}

/**
 * Replaces a file in one step, so that an interrupt or a full disk leaves the old one whole. Keeps its mode, and where
 * the user may, its group and owner. `approve` sees the finished new file, and may throw to keep the old.
 */
export function writeAtomically(
  path: string,
  pieces: Iterable<Uint8Array>,
  approve?: (temporary: string) => void,
): void {
  const file = prepareToWrite(path);
  const temporary = join(dirname(file), `.${basename(file).slice(0, 40)}.${process.pid}.tmp`);
  explainingWriteErrors(path, () => {
    const descriptor = openSync(temporary, "wx");
    try {
      try {
        const existing = statOrUndefined(file);
        if (existing) copyAccess(descriptor, existing);
        for (const piece of pieces) writeFileSync(descriptor, piece);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      approve?.(temporary);
      renameSync(temporary, file);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}
