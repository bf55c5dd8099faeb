import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../../diagnostics/user-error.ts";
import { outputOf, parseJsonLines } from "../script.ts";

export type JudgeName = "tensorflow" | "jaxlib";

/** null where the real verifier accepts a program, its message where it rejects it, and false where it crashes. */
export type Verdict = string | null | false;

export type Judge = (programs: readonly string[]) => Verdict[];

const SCRIPT = fileURLToPath(new URL("./judge.py", import.meta.url));

const toLines = (rows: readonly unknown[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

const readLines = <Row>(path: string): Row[] => (existsSync(path) ? parseJsonLines(readFileSync(path, "utf8")) : []);

function runVerifier(name: JudgeName | "xla", python: string, programs: readonly string[]): Verdict[] {
  const folder = mkdtempSync(join(tmpdir(), "differential-"));
  try {
    const [input, output] = [join(folder, "programs"), join(folder, "verdicts")];
    writeFileSync(input, toLines(programs));
    outputOf(python, [SCRIPT, name, input, output]);
    const verdicts = readLines<Verdict>(output);
    if (verdicts.length === programs.length) return verdicts;
    throw new UserError(`${python} gave ${verdicts.length} verdicts on ${programs.length} programs`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const keyOf = (program: string): string => createHash("sha1").update(program).digest("base64url");

/** With a cache folder, the verifier is asked only about programs that no earlier run has shown it. */
export function makeJudge(name: JudgeName | "xla", python: string, cacheFolder: string | undefined): Judge {
  if (cacheFolder) mkdirSync(cacheFolder, { recursive: true });
  const cache = cacheFolder && join(cacheFolder, `${name}.jsonl`);
  const verdicts = new Map(cache ? readLines<[string, Verdict]>(cache) : []);
  return (programs) => {
    const unseen = [...new Set(programs)].filter((program) => !verdicts.has(keyOf(program)));
    if (unseen.length > 0) {
      const fresh = runVerifier(name, python, unseen).map((verdict, at) => [keyOf(unseen[at] ?? ""), verdict] as const);
      for (const [key, verdict] of fresh) verdicts.set(key, verdict);
      if (cache) appendFileSync(cache, toLines(fresh));
    }
    return programs.map((program) => verdicts.get(keyOf(program)) ?? null);
  };
}
