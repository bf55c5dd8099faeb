// What the npm scripts share: their command line, and running other programs.
import { spawnSync } from "node:child_process";
import { Command } from "commander";
import { UserError } from "../diagnostics/user-error.ts";

/** From here on, a wrong argument or a missing file ends the script with its cause and exit code 2. */
export function scriptCommand(name: string): Command {
  process.on("uncaughtException", (error) => {
    console.error(error instanceof UserError || "syscall" in error ? error.message : error);
    process.exit(2);
  });
  return new Command(`npm run ${name} --`).exitOverride(({ exitCode }) => process.exit(exitCode && 2));
}

const KEPT_OF_COMPLAINT = 1000;

/** What a program prints. Throws a UserError with the end of its complaint where it fails. */
export function outputOf(
  program: string,
  args: readonly string[],
  options: { input?: string; cwd?: string } = {},
): string {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    ...options,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status === 0) return stdout;
  const complaint = (stderr || stdout || "").slice(-KEPT_OF_COMPLAINT).trim();
  throw new UserError(`${program} failed: ${complaint || error?.message || `status ${status}`}`);
}

/** A last line that is unfinished is left out. */
export const parseJsonLines = <Row>(text: string): Row[] =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
