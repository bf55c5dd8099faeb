import { runInNewContext } from "node:vm";
import type { SourceText } from "../source/source-text.ts";
import { statOrUndefined } from "../workspace/file-errors.ts";
import type { Input } from "../workspace/plan-run.ts";

const MANY_FILES = 20;
const LARGE_FILE_BYTES = 200_000;
/** In characters, without hex payloads. A text this long runs long enough to gain from earlier optimization. */
const LONG_TEXT = 8_000_000;

/** A pipe has no size, and may bring a large model. */
function mayBeLarge({ location }: Input): boolean {
  const stats = statOrUndefined(location);
  return !stats?.isFile() || stats.size > LARGE_FILE_BYTES;
}

/**
 * Node 20 optimizes functions so early that compiling the rules takes a third of a lint's CPU time, and the lint
 * mostly ends before that pays off. Later versions have a cheaper middle tier and other flags, and are left alone.
 * Returns a function to call with each text before it is linted.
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
    if (!isLong) return;
    // Collect the chunks that the text was read in before parsing, and leave the heap room for the tree and its terms.
    // A later collection would have to mark them all, and would free little.
    setFlagsFromString("--heap-growing-percent=600");
    runInNewContext("gc()");
    setFlagsFromString("--heap-growing-percent=0");
  };
}
