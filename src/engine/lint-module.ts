import { isUndecoded, terminatorOf } from "../ast/navigation.ts";
import type { Block, Operation } from "../ast/operation.ts";
import type { Settings } from "../config/settings.ts";
import type { Coverage } from "../diagnostics/coverage.ts";
import { addCount, addCoverage, noCoverage } from "../diagnostics/coverage.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { ParsedModule } from "../parser/parse-module.ts";
import { embeddedModule } from "../passes/input/embedded-module.ts";
import type { SourceText } from "../source/source-text.ts";
import { BySignature } from "./by-signature.ts";
import { type EmbeddedModules, embeddedModules, onOuterOp } from "./embedded-modules.ts";
import { FindingLimit } from "./finding-limit.ts";
import { Editor } from "./fixes/editor.ts";
import { ModuleText } from "./fixes/module-text.ts";
import { trialUnder } from "./fixes/trial.ts";
import { inputDiagnostic } from "./input-diagnostic.ts";
import type { LoadedModule } from "./load.ts";
import { ModuleFindings } from "./module-findings.ts";
import { symbolsShown } from "./pass-log.ts";
import { opNameSpan } from "./places.ts";
import { RuleRunner } from "./rule-runner.ts";
import type { Run } from "./run.ts";
import type { Suppressions } from "./suppressions.ts";
import type { UncheckedOps } from "./unchecked-ops.ts";

export interface ModuleRequest {
  readonly module: LoadedModule;
  /** False for a section of a pass log that another follows. */
  readonly final: boolean;
  readonly run: Run;
  readonly limit: FindingLimit;
  readonly suppressions?: Suppressions;
  readonly unchecked?: UncheckedOps;
  /** For an embedded module: the ops that hold it, from the one in the file inwards. */
  readonly holders?: readonly Operation[];
  readonly withFixes?: boolean;
}

export interface ModuleResult {
  readonly diagnostics: Diagnostic[];
  readonly coverage: Coverage;
  /** For a section of a pass log. */
  readonly shows?: readonly string[];
}

/** Runs the rules on each op, and counts it. `reported` holds the ops for which a parser finding was reported. */
function checkOps(ops: readonly Operation[], runner: RuleRunner, reported: ReadonlySet<Operation>) {
  const coverage = noCoverage();
  const skipped: Operation[] = [];
  const checkAndCount = (op: Operation) => {
    coverage.ops++;
    if (op.status === "read" ? runner.checkOp(op) : op.status !== "unread" && reported.has(op)) return;
    coverage[op.status === "unread" ? "unread" : "unchecked"]++;
    skipped.push(op);
  };
  const outcomes = () => runner.outcomes + coverage.unchecked;
  // Wrappers of one signature in one block differ only in the op inside, which gets its own checks.
  const passedIn = new BySignature<Block | undefined>();
  for (const op of ops) {
    if (!op.wrapped) checkAndCount(op);
    else if (op.status === "read" && passedIn.get(op) === op.parent) coverage.ops += 2;
    else {
      const before = outcomes();
      for (const each of [op, terminatorOf(op)]) if (each) checkAndCount(each);
      if (op.status === "read" && outcomes() === before) passedIn.set(op, op.parent);
    }
  }
  return { coverage, skipped };
}

/** Adds to the coverage the ops that a target does not know and those whose module was not read, and names all. */
function countUnchecked(
  coverage: Coverage,
  skipped: readonly Operation[],
  onTargets: RuleRunner["uncheckedOnTarget"],
  embedded: EmbeddedModules,
): void {
  if (onTargets.size > 0) {
    coverage.uncheckedOnTarget = Object.fromEntries([...onTargets].map(([target, ops]) => [target, ops.size]));
  }
  const unknownOps = [...onTargets.values()].flatMap((ops) => [...ops]);
  const unreadHolders = [...embedded].flatMap(([op, held]) =>
    typeof held === "string" && !isUndecoded(op) ? [op] : [],
  );
  coverage.unchecked += unreadHolders.length;
  for (const { name } of new Set([...skipped, ...unknownOps, ...unreadHolders])) addCount(coverage.uncheckedOps, name);
}

function check(
  source: SourceText,
  parsed: ParsedModule,
  request: Omit<ModuleRequest, "module">,
  settings: Settings,
): ModuleResult {
  const { final, run, limit, suppressions, unchecked, withFixes, holders = [] } = request;
  const { module, layouts } = parsed;
  const plan = run.planFor(settings, final);
  const editor = withFixes
    ? new Editor(new ModuleText(source, layouts, module), settings.dialects, trialUnder(plan, settings, module))
    : undefined;
  const findings = new ModuleFindings(source, module, layouts, limit, suppressions, editor);
  const reported = new Set<Operation>();
  // A misspelt op has a warning of its own. The note on unchecked ops would wrongly advise supplying a dialect.
  const misspelt = new Set<Operation>();
  for (const { finding, op, isOfName } of parsed.findings) {
    const severity = plan.active.get(finding.rule)?.severity;
    if (!severity || (finding.rule === "syntax/unread-op" && misspelt.has(op))) continue;
    if (isOfName) misspelt.add(op);
    findings.addDiagnostic({ ...finding, severity }, op);
    reported.add(op);
  }

  const embedded = embeddedModules(module.ops, source, { settings, run, depth: holders.length });
  const runner = new RuleRunner(module, settings, plan, findings, embedded);
  const { coverage, skipped } = checkOps(module.ops, runner, reported);
  for (const active of plan.active.values()) if (active.rule.checkModule) runner.checkModule(active);
  findings.fixWrongUses();

  countUnchecked(coverage, skipped, runner.uncheckedOnTarget, embedded);
  unchecked?.addSkipped(
    skipped.filter((op) => !misspelt.has(op)),
    holders[0],
  );
  if (final && holders.length === 0) unchecked?.addTargets(module.ops, settings.targets, runner.uncheckedOnTarget);

  for (const [op, held] of embedded) {
    if (typeof held === "string") {
      const message = `the module of ${op.name} could not be read, and is not checked: ${held}`;
      const span = opNameSpan(source.text, op);
      for (const note of inputDiagnostic(embeddedModule, settings, { message, span })) findings.addDiagnostic(note, op);
    } else {
      const inside = { final, run, limit: new FindingLimit(), unchecked, holders: [...holders, op] };
      const inner = check(held.source, held.parsed, inside, held.settings);
      addCoverage(coverage, inner.coverage);
      for (const found of inner.diagnostics) findings.addDiagnostic(onOuterOp(found, held.source, op, source), op);
    }
  }
  return { diagnostics: findings.diagnostics, coverage, shows: module.fragment ? symbolsShown(module) : undefined };
}

/** Parses one module's worth of text and runs the rules on it. */
export function lintModule(source: SourceText, request: ModuleRequest, settings: Settings): ModuleResult {
  const { span } = request.module;
  try {
    return check(source, request.module.parse(), request, settings);
  } catch (error) {
    const diagnostic: Diagnostic = {
      rule: "internal/module-failed",
      severity: "error",
      span: { start: span.start, end: span.start },
      message: `this module could not be checked: ${error instanceof Error ? error.message : String(error)}`,
      help: "this is a fault of mlir-lint; please report it",
    };
    return { diagnostics: [diagnostic], coverage: noCoverage() };
  }
}
