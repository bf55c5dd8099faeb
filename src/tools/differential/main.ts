import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtinDialects } from "../../dialects/dialects.ts";
import { scriptCommand } from "../script.ts";
import { type Comparison, compare } from "./compare.ts";
import { fixedPrograms } from "./fixed-programs.ts";
import { type Judge, type JudgeName, makeJudge } from "./judge.ts";
import { generatePrograms, type Program, unknownToVerifier } from "./programs.ts";
import { shardyPrograms } from "./sdy-programs.ts";
import { fixSummary, holds, summary } from "./summary.ts";

const DIALECTS: Readonly<Record<JudgeName, readonly string[]>> = {
  tensorflow: ["tf"],
  jaxlib: ["stablehlo", "chlo", "mhlo", "sdy"],
};

/** Of upstream's element-type rejections. MHLO is read for the sake of XLA's dumps, and only held to no false error. */
const LEAST_CAUGHT = 0.99;

interface Flags extends Partial<Record<JudgeName, string>> {
  readonly only: string;
  readonly fixesOnly?: true;
  readonly cache?: string;
  readonly keep?: string;
  readonly show: string;
}

function keepDisagreements(folder: string, comparisons: readonly Comparison[]): void {
  mkdirSync(folder, { recursive: true });
  comparisons.forEach(({ op, outcome, varies, detail, text }, index) => {
    if (outcome !== "false error" && outcome !== "missed") return;
    const name = `${outcome.replace(" ", "-")}-${varies}-${op}-${index}.mlir`;
    writeFileSync(join(folder, name), `${text}// ${detail}\n`);
  });
}

function proveFixes(dialect: string, programs: readonly Program[], judge: Judge, flags: Flags): boolean {
  const fixed = fixedPrograms(programs, judge);
  console.log(fixSummary(dialect, fixed, Number(flags.show)));
  if (flags.keep) keepDisagreements(join(flags.keep, "fixed"), fixed);
  return fixed.every(({ outcome }) => outcome !== "missed");
}

function runJudge(name: JudgeName, python: string, flags: Flags): boolean {
  const judge = makeJudge(name, python, flags.cache);
  const results = DIALECTS[name].map((dialect) => {
    const ops = builtinDialects.opNames(dialect).filter((op) => new RegExp(flags.only).test(op));
    if (ops.length === 0) return true;
    const lacking = unknownToVerifier(ops, judge);
    const shared = ops.filter((op) => !lacking.includes(op));
    const programs = dialect === "sdy" ? shardyPrograms(shared) : generatePrograms(dialect, shared, judge);
    const fixesHold = proveFixes(dialect, programs, judge, flags);
    if (flags.fixesOnly) return fixesHold;
    const verdicts = judge(programs.map(({ text }) => text));
    const comparisons = programs.map((program, at) => compare(program, verdicts[at] ?? null));
    console.log(summary(dialect, shared, comparisons, Number(flags.show)));
    if (lacking.length > 0) console.log(`  left out, as this verifier lacks them: ${lacking.join(" ")}`);
    if (flags.keep) keepDisagreements(flags.keep, comparisons);
    return fixesHold && holds(comparisons, dialect === "mhlo" ? 0 : LEAST_CAUGHT);
  });
  return results.every(Boolean);
}

const command = scriptCommand("differential")
  .description("Compare --preset verifier with the real verifiers, on programs generated from the tables")
  .option("--tensorflow <python>", "an interpreter that has TensorFlow, to judge tf")
  .option("--jaxlib <python>", "an interpreter that has jax and jaxlib, to judge stablehlo, chlo, mhlo and sdy")
  .option("--only <pattern>", "only the ops whose names match this regular expression", "")
  .option("--fixes-only", "judge only the programs that fixes have changed")
  .option("--cache <folder>", "remember the verifiers' verdicts there; use a new folder for a new version")
  .option("--keep <folder>", "write each false error and each miss there")
  .option("--show <count>", "how many ops to list for each kind of disagreement", "10");

const flags = command.parse().opts<Flags>();
if (!flags.tensorflow && !flags.jaxlib) command.error("give --tensorflow, --jaxlib or both");

for (const name of ["tensorflow", "jaxlib"] as const) {
  const python = flags[name];
  if (python && !runJudge(name, python, flags)) process.exitCode = 1;
}
