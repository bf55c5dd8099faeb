import { realpathSync } from "node:fs";
import { UserError } from "../diagnostics/user-error.ts";
import { counted } from "../diagnostics/wording.ts";
import type { Run } from "../engine/run.ts";
import { patchOf } from "../report/patch.ts";
import { portablePath } from "../report/paths.ts";
import type { FileResult } from "../report/reporter.ts";
import { type FixedInput, planFixes, writeFixes } from "../workspace/fix-input.ts";
import type { Input } from "../workspace/plan-run.ts";
import { STDIN } from "../workspace/read-source.ts";
import { writeOut } from "./output.ts";
import { tell } from "./terminal.ts";

export interface FixFlags {
  readonly fix?: true;
  readonly unsafeFixes?: true;
  readonly diff?: true;
}

/** Lints each input under --fix, --unsafe-fixes or --diff, and counts what was done. */
export class Fixing {
  /** Set once a file could not be written. */
  failed = false;
  private readonly counts = { fixes: 0, files: 0, undone: 0, unsafe: 0 };
  private readonly patched = new Set<string>();

  constructor(
    private readonly flags: FixFlags,
    inputs: readonly Input[],
  ) {
    if (!flags.diff && inputs.some(({ location }) => location === STDIN))
      throw new UserError("standard input cannot be fixed in place; name a file, or use --diff");
  }

  /** Gives the findings of the input as it is afterwards. */
  async lint(input: Input, run: Run): Promise<FileResult> {
    const { result, fixes } = await planFixes(input, run, this.flags.unsafeFixes === true);
    if (!fixes) return result;
    const { applied, undone, isUnfinished, source, diagnostics, coverage } = fixes.fixed;
    if (applied > 0 && !(this.flags.diff ? await this.printPatch(fixes) : this.write(fixes))) return result;
    if (isUnfinished) tell(`${result.path}: each fix uncovers another, and some are left; run the command again`);
    this.counts.fixes += applied;
    this.counts.files += Math.sign(applied);
    this.counts.undone += undone;
    this.counts.unsafe += diagnostics.filter(({ fix }) => fix?.safety === "unsafe").length;
    return this.flags.diff ? result : { path: result.path, source, diagnostics, coverage };
  }

  tellOutcome(): void {
    const { fixes, files, undone, unsafe } = this.counts;
    const { diff, unsafeFixes } = this.flags;
    const made = `${counted(fixes, "fix", "fixes")} in ${counted(files, "file")}`;
    if (fixes > 0) tell(`${diff ? "the patch holds" : "made"} ${made}`);
    else if (!this.failed) tell("made no fix");
    if (undone > 0) tell(`left out ${counted(undone, "fix", "fixes")} that would add an error`);
    // Without --diff, the report says so.
    if (diff && !unsafeFixes && unsafe > 0) tell(`--unsafe-fixes adds ${counted(unsafe, "fix", "fixes")}`);
  }

  /** `git apply` and `patch` refuse a symbolic link, and a file that two names lead to can be patched only once. */
  private async printPatch({ input, stats, written, fixed }: FixedInput): Promise<boolean> {
    const path = portablePath(stats ? realpathSync(input.location) : input.path);
    if (this.patched.has(path)) return false;
    this.patched.add(path);
    for (const piece of patchOf(path, written, fixed.edits)) await writeOut(piece);
    return true;
  }

  private write(fixes: FixedInput): boolean {
    try {
      writeFixes(fixes);
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      tell(error.message);
      this.failed = true;
      return false;
    }
  }
}
