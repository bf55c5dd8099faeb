import { runInNewContext } from "node:vm";
import type { SourceText } from "../source/source-text.ts";
import { statOrUndefined } from "../workspace/file-errors.ts";
import type { Input } from "../workspace/plan-run.ts";

const MANY_FILES = 20;
const LARGE_FILE_BYTES = 200_000;
/** In characters, without payloads. From here on a text is long enough for the optimizer to pay sooner. */
const LONG_TEXT = 8_000_000;

/** A pipe has no size, and may bring a large model. */
function mayBeLarge({ location }: Input): boolean {
  const stats = statOrUndefined(location);
  return !stats?.isFile() || stats.size > LARGE_FILE_BYTES;
}

/**
 * Node 20 optimizes a function so early that compiling the rules takes a third of a lint's CPU time, and most are
 * done before it pays. Later versions have a cheaper compiler in between, and other flags.
 * Gives what to call with each text before it is linted.
 */
export async function engineTuning(inputs: readonly Input[]): Promise<((source: SourceText) => void) | undefined> {
  if (!process.versions.node.startsWith("20.") || (inputs.length < MANY_FILES && !inputs.some(mayBeLarge))) return;
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString(
    "--max-inlined-bytecode-size-cumulative=200 --no-parallel-scavenge --semi-space-growth-factor=16 --expose-gc",
  );
  let current = 0;
  return ({ text }) => {
    const isLong = text.length > LONG_TEXT;
    const budget = isLong ? 300_000 : 1_200_000;
    if (budget !== current) setFlagsFromString(`--interrupt-budget=${budget}`);
    current = budget;
    // The pieces that the text was read in are garbage now. Left to V8, their collection would mark a whole tree.
    if (isLong) runInNewContext("gc()");
  };
}
