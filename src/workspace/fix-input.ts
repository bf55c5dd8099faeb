import { type BigIntStats, statSync } from "node:fs";
import { withAllFixes } from "../config/settings.ts";
import { UserError } from "../diagnostics/user-error.ts";
import { type Fixed, fixSource } from "../engine/fixes/rounds.ts";
import { lintSource } from "../engine/lint-source.ts";
import type { Run } from "../engine/run.ts";
import { type Content, chunksIn, contentOf } from "../readers/content.ts";
import { WrittenText } from "../readers/mlir-text/written-text.ts";
import { readMlir } from "../readers/read-mlir.ts";
import type { FileResult } from "../report/reporter.ts";
import type { RandomAccess } from "../source/generated.ts";
import type { SourceText } from "../source/source-text.ts";
import { statOrUndefined } from "./file-errors.ts";
import { lintInput } from "./lint-input.ts";
import type { Input } from "./plan-run.ts";
import { readSource, STDIN } from "./read-source.ts";
import { isStream, writeAtomically } from "./write-atomically.ts";

/** The fixes of one input, made in memory. */
export interface FixedInput {
  readonly input: Input;
  readonly written: WrittenText;
  readonly fixed: Fixed;
  /** The file just before it was read. Undefined for a pipe. */
  readonly stats: BigIntStats | undefined;
}

const statsOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });

/** Lints an input as it is, and works out its fixes, if it has any. Nothing is written. */
export async function planFixes(
  input: Input,
  run: Run,
  unsafeToo: boolean,
): Promise<{ result: FileResult; fixes?: FixedInput }> {
  const { location } = input;
  const settings = withAllFixes(input.settings);
  // This comes before the file is opened, so that no change can fall between the two unseen.
  const stats = location !== STDIN && statOrUndefined(location) && !isStream(location) ? statsOf(location) : undefined;
  let bytes: RandomAccess | undefined;
  const read = (content: Content) => {
    bytes = content.randomAccess();
    return readMlir(contentOf(content.path, chunksIn(bytes), bytes));
  };
  const result = await lintInput({ ...input, settings }, run, undefined, read);
  if (!bytes || !result.diagnostics.some(({ fix }) => fix)) return { result };
  const fixed = fixSource(result, (source) => lintSource(source, settings, run), unsafeToo);
  return { result, fixes: { input, written: new WrittenText(result.source, bytes), fixed, stats } };
}

const sameText = (a: SourceText, b: SourceText): boolean =>
  a.text === b.text && a.removedBetween(0, a.text.length) === b.removedBetween(0, b.text.length);

/** Replaces the file by its fixed bytes. Throws a UserError that says why where it must not, and leaves it as it is. */
export function writeFixes({ input: { location }, written, fixed, stats }: FixedInput): void {
  const refusal = (reason: string) => new UserError(`${location} was not fixed: ${reason}`);
  if (!stats) throw refusal("it is no regular file; --diff prints the fixes");
  // The other names would keep the old content. Writing in place is not atomic, and could alter a shared cache.
  if (stats.nlink > 1)
    throw refusal("it has other hard links, which replacing it would cut; fix a copy, or use --diff");

  writeAtomically(location, written.spliced(written.placed(fixed.edits)), (temporary) => {
    const isAsLinted = sameText(readSource(temporary), fixed.source);
    const now = statsOf(location);
    const isSame = (["dev", "ino", "size", "mtimeNs", "ctimeNs"] as const).every(
      (field) => now?.[field] === stats[field],
    );
    if (!isSame) throw refusal("it changed while it was being linted; run the command again");
    if (!isAsLinted) throw refusal("its bytes, once edited, do not read as the text that was checked");
  });
}
