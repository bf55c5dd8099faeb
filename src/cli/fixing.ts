import { UserError } from "../diagnostics/user-error.ts";
import { counted } from "../diagnostics/wording.ts";
import type { Run } from "../engine/run.ts";
import { patchOf } from "../report/patch.ts";
import { portablePath } from "../report/paths.ts";
import type { FileResult } from "../report/reporter.ts";
import { type FixedInput, planFixes, writeFixes } from "../workspace/fix-input.ts";
import type { Input } from "../workspace/plan-run.ts";
import { STDIN } from "../workspace/read-source.ts";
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
    const { applied, undone, source, diagnostics, coverage } = fixes.fixed;
    if (applied > 0 && !(await this.deliver(fixes))) return result;
    this.counts.fixes += applied;
    this.counts.files += Math.sign(applied);
    this.counts.undone += undone;
    this.counts.unsafe += diagnostics.filter(({ fix }) => fix?.safety === "unsafe").length;
    return this.flags.diff ? result : { path: result.path, source, diagnostics, coverage };
  }

  tellOutcome(): void {
    const { fixes, files, undone, unsafe } = this.counts;
    const { diff } = this.flags;
    const made = `${counted(fixes, "fix", "fixes")} in ${counted(files, "file")}`;
    if (fixes > 0) tell(`${diff ? "the patch holds" : "made"} ${made}`);
    else if (!this.failed) tell("made no fix");
    if (undone > 0) tell(`left out ${counted(undone, "fix", "fixes")} that would add an error`);
    // Without --diff, the report says so.
    if (diff && unsafe > 0) tell(`--unsafe-fixes adds ${counted(unsafe, "fix", "fixes")}`);
  }

  private async deliver(fixes: FixedInput): Promise<boolean> {
    try {
      if (!this.flags.diff) writeFixes(fixes);
      else {
        for (const piece of patchOf(portablePath(fixes.input.path), fixes.written, fixes.fixed.edits))
          if (!process.stdout.write(piece)) await new Promise((sent) => process.stdout.write("", sent));
      }
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      tell(error.message);
      this.failed = true;
      return false;
    }
  }
}
