import { addCoverage, countsText, noCoverage, uncheckedCount } from "../../diagnostics/coverage.ts";
import { isFailure } from "../../diagnostics/failure.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { counted } from "../../diagnostics/wording.ts";
import { Run } from "../../engine/run.ts";
import { type Format, reporterFor } from "../../report/formats.ts";
import type { FileResult, Reporter, Summary } from "../../report/reporter.ts";
import type { Baseline } from "../../workspace/baseline.ts";
import { passedOverText } from "../../workspace/extensions.ts";
import { statOrUndefined } from "../../workspace/file-errors.ts";
import { guardOutput } from "../../workspace/guard-output.ts";
import { lintInput } from "../../workspace/lint-input.ts";
import { type Input, planRun } from "../../workspace/plan-run.ts";
import type { FixFlags } from "../fixing.ts";
import { engineTuning } from "../long-run.ts";
import { Output } from "../output.ts";
import { runOptionsOf, type SettingsFlags } from "../settings-flags.ts";
import { outputWidth, Progress, tell, usesColor } from "../terminal.ts";
import { VERSION } from "../version.ts";

interface CheckFlags extends SettingsFlags, FixFlags {
  readonly format: Format;
  readonly output?: string;
  readonly maxWarnings?: number;
  readonly maxUnchecked?: number;
  readonly baseline?: string;
  readonly updateBaseline?: true;
  readonly ext?: string[];
  readonly stdinFilename?: string;
  readonly showAll?: true;
  readonly color?: boolean;
}

const SLOW_FILE_BYTES = 5e6;
const MOST_STALE_LISTED = 20;

async function openBaseline({ baseline, updateBaseline }: CheckFlags): Promise<Baseline | undefined> {
  if (baseline) return new (await import("../../workspace/baseline.ts")).Baseline(baseline, updateBaseline === true);
  if (updateBaseline) throw new UserError("--update-baseline needs --baseline FILE, the file to write");
  return undefined;
}

/** The chosen format on standard output; or with --output, in that file, and `pretty` on standard output. */
async function openReports(flags: CheckFlags, inputs: readonly Input[]): Promise<[Reporter, Output][]> {
  const { format, output } = flags;
  const options = {
    color: usesColor(flags.color),
    width: outputWidth(),
    showAll: flags.showAll === true,
    version: VERSION,
  };
  // Under --diff, standard output holds the patch alone.
  const shown = async (name: Format): Promise<[Reporter, Output][]> =>
    flags.diff ? [] : [[await reporterFor(name, options), Output.toStandardOutput()]];
  if (output === undefined || output === "-") {
    if (flags.diff && format !== "pretty")
      throw new UserError(`--diff prints a patch, so --format ${format} needs --output FILE`);
    return shown(format);
  }
  const named = [flags.baseline, flags.config, ...(flags.dialect ?? [])].flatMap((path) => path || []);
  guardOutput(output, inputs, named);
  return [[await reporterFor(format, { ...options, color: false }), Output.toFile(output)], ...(await shown("pretty"))];
}

function count(summary: Summary, { diagnostics, coverage, unreadable }: FileResult): void {
  summary.files++;
  if (unreadable) summary.unreadable++;
  for (const { severity, fix, isFixUntried } of diagnostics) {
    summary[`${severity}s`]++;
    if (fix) summary.fixable[fix.safety]++;
    if (isFixUntried) summary.fixable.untried++;
  }
  addCoverage(summary.coverage, coverage);
}

/** Writes the baseline, or says which of its entries are stale. */
async function settleBaseline(baseline: Baseline, flags: CheckFlags): Promise<Summary["baseline"]> {
  if (flags.updateBaseline) {
    tell(`wrote ${counted(await baseline.write(), "finding")} to ${flags.baseline}`);
    return { hidden: baseline.hidden, stale: 0 };
  }
  const stale = baseline.stale();
  for (const { path, rule, symbol, op, count } of stale.slice(0, MOST_STALE_LISTED)) {
    const where = `${op && ` on ${op}`}${symbol && ` in ${symbol}`}`;
    tell(`stale baseline entry: ${path}: ${counted(count, "finding")} of ${rule}${where}`);
  }
  if (stale.length > 0) {
    const entries = counted(stale.length, "stale entry", "stale entries");
    tell(`${flags.baseline} has ${entries}, whose findings are gone; --update-baseline removes them`);
  }
  return { hidden: baseline.hidden, stale: stale.length };
}

/** Says which of the limits that the flags set are passed. */
function excessesOf({ warnings, coverage }: Summary, { maxWarnings, maxUnchecked }: CheckFlags): string[] {
  const unchecked = uncheckedCount(coverage);
  const excesses: string[] = [];
  if (warnings > (maxWarnings ?? Infinity)) {
    excesses.push(`${counted(warnings, "warning")}, but --max-warnings allows ${maxWarnings}`);
  }
  if (unchecked > (maxUnchecked ?? Infinity)) {
    const names = countsText(coverage.uncheckedOps);
    excesses.push(`${counted(unchecked, "unchecked op")}, but --max-unchecked allows ${maxUnchecked}: ${names}`);
  }
  return excesses;
}

export async function check(paths: readonly string[], flags: CheckFlags): Promise<void> {
  const baseline = await openBaseline(flags);
  const { inputs, passedOver } = await planRun(paths.length > 0 ? paths : ["."], {
    ...runOptionsOf(flags),
    extensions: flags.ext,
    stdinPath: flags.stdinFilename,
  });
  if (inputs.length === 0) tell(`${flags.config || "mlir-lint.json"} ignores every input`);
  const isFixing = flags.fix || flags.unsafeFixes || flags.diff;
  const fixing = isFixing && new (await import("../fixing.ts")).Fixing(flags, inputs);
  const reports = await openReports(flags, inputs);
  const tune = await engineTuning(inputs);
  const run = new Run();
  const progress = new Progress(inputs.length);
  const summary: Summary = {
    files: 0,
    errors: 0,
    warnings: 0,
    notes: 0,
    unreadable: 0,
    coverage: noCoverage(),
    fixable: { safe: 0, unsafe: 0, untried: 0 },
  };
  let failed = false;

  for (const [reporter, output] of reports) await output.write([reporter.opening ?? ""]);
  for (const [index, input] of inputs.entries()) {
    progress.show(index, input.path, () => (statOrUndefined(input.location)?.size ?? 0) > SLOW_FILE_BYTES);
    const linted = await (fixing ? fixing.lint(input, run) : lintInput(input, run, tune));
    const result = baseline?.filter(linted, input.settings) ?? linted;
    count(summary, result);
    failed ||= result.diagnostics.some(isFailure);
    const isShownNow = process.stdout.isTTY && result.diagnostics.length > 0;
    if (isShownNow || result.unreadable) progress.clear();
    if (result.unreadable) tell(`${result.path}: ${result.unreadable}`);
    for (const [reporter, output] of reports) {
      await output.write(await reporter.file(result));
      if (isShownNow) await output.flush();
    }
  }
  progress.clear();

  summary.passedOver = passedOverText(passedOver);
  // Only `pretty` has a summary. It is shown by default, and also beside a report that goes to a file.
  const showsSummary = !flags.diff && (flags.format === "pretty" || reports.length > 1);
  if (summary.passedOver && !showsSummary) tell(summary.passedOver);
  summary.baseline = baseline && (await settleBaseline(baseline, flags));
  for (const [reporter, output] of reports) {
    await output.write(reporter.closing?.(summary) ?? []);
    await output.close();
    if (reporter.omission) tell(reporter.omission);
  }
  fixing?.tellOutcome();
  const excesses = excessesOf(summary, flags);
  for (const excess of excesses) tell(excess);
  if (failed || fixing?.failed) process.exitCode = 2;
  else process.exitCode ??= summary.errors > 0 || excesses.length > 0 ? 1 : 0;
}
