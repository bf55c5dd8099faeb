import { CommanderError } from "commander";
import { UserError } from "../diagnostics/user-error.ts";
import { errorCode } from "../workspace/file-errors.ts";
import { program } from "./program.ts";
import { tell } from "./terminal.ts";

const FAILURE = 2;

/**
 * Resolves once a stream is flushed.
 * It waits one more turn of the event loop, so that a failed write can emit its error.
 */
const drained = (stream: NodeJS.WriteStream) => new Promise((done) => stream.write("", () => setImmediate(done)));

export async function main(): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe. The run goes on, for its exit code.
  process.stdout.on("error", (error) => {
    if (errorCode(error) === "EPIPE") return;
    if (process.exitCode !== FAILURE) tell(`cannot write the report: ${error.message}`);
    process.exitCode = FAILURE;
  });
  process.stderr.on("error", () => {});

  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof UserError) for (const line of error.message.split("\n")) tell(line);
    else if (!(error instanceof CommanderError)) tell(`internal error, please report it: ${String(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : FAILURE;
  }

  // Exit at once. Otherwise Node would wait for its background compilation and garbage collection to finish.
  await Promise.all([process.stdout, process.stderr].map(drained));
  process.exit();
}
