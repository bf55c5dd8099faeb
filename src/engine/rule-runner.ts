import { isUndecoded } from "../ast/navigation.ts";
import type { Module, Operation } from "../ast/operation.ts";
import type { Settings } from "../config/settings.ts";
import { directConstant } from "../dialects/constant-ops.ts";
import { OpView } from "../dialects/op-view.ts";
import { isOfOtherVersion } from "../dialects/other-version.ts";
import { type Finding, listOf, type Place } from "../passes/finding.ts";
import type { Options, RuleContext } from "../passes/rule.ts";
import type { TargetName } from "../targets/target-name.ts";
import type { EmbeddedModules } from "./embedded-modules.ts";
import type { ModuleFindings } from "./module-findings.ts";
import { opOfPlace } from "./places.ts";
import type { ActiveRule, OpPlan, RulePlan, Step } from "./rule-plan.ts";

const hasConstantOperand = (op: Operation): boolean => op.operands.some(directConstant);

/**
 * Runs rules on one module. A rule that throws becomes a finding, and the others go on.
 * A check that passes an op after reading only its signature is not run on further ops of that signature.
 */
export class RuleRunner {
  readonly uncheckedOnTarget = new Map<TargetName, Set<Operation>>();
  /** How often a rule has found something in an op, or has counted it as unchecked. */
  outcomes = 0;
  private readonly contexts: RuleContext<Options>[] = [];
  private readonly crashed = new Set<ActiveRule>();
  /** An error ends the checks of a place outside any op, such as a type, as it ends those of an op. */
  private readonly rejectedText = new Set<Place>();
  /** The op that is being checked. */
  private view: OpView | undefined;

  constructor(
    private readonly module: Module,
    private readonly settings: Settings,
    private readonly plan: RulePlan,
    private readonly findings: ModuleFindings,
    private readonly embedded: EmbeddedModules,
  ) {}

  /** Gives whether a table or a rule knows the op. */
  checkOp(op: Operation): boolean {
    const plan = this.plan.forOp(op.name);
    const repeats = plan.repeats.get(op);
    if (!repeats) return this.checkNewSignature(op, plan);
    if (repeats.withConstants.length > 0) {
      const { withConstants, withoutConstants } = repeats;
      const needsAll = withoutConstants.length === withConstants.length || hasConstantOperand(op);
      const steps = needsAll ? withConstants : withoutConstants;
      if (steps.length === 0) return plan.covered;
      const view = this.enter(op);
      for (let at = 0; at < steps.length; at++) if (!this.passes(view, steps, at)) break;
    }
    return plan.covered;
  }

  checkModule(active: ActiveRule): void {
    const first = this.module.ops[0] ?? this.module.root;
    try {
      const found = active.rule.checkModule?.(this.module, this.contextOf(active));
      for (const finding of found ?? []) {
        const text = finding.at && !opOfPlace(finding.at) ? finding.at : undefined;
        if (text && this.rejectedText.has(text)) continue;
        if (this.report(active, finding, first) && text) this.rejectedText.add(text);
      }
    } catch (error) {
      this.reportCrash(active, error, first);
    }
  }

  private enter(op: Operation): OpView {
    this.view = new OpView(op, this.module, this.settings.dialects);
    return this.view;
  }

  private checkNewSignature(op: Operation, { steps, repeats, covered }: OpPlan): boolean {
    const view = this.enter(op);
    if (isUndecoded(op) || isOfOtherVersion(view)) return false;
    const [withConstants, withoutConstants]: [Step[], Step[]] = [[], []];
    for (const [at, step] of steps.entries()) {
      const before = this.outcomes;
      view.noteNewCheck();
      if (!this.passes(view, steps, at)) return covered;
      const reach = this.outcomes > before ? "graph" : view.reach;
      if (reach === "signature") continue;
      withConstants.push(step);
      if (reach === "graph" || hasConstantOperand(op)) withoutConstants.push(step);
    }
    repeats.set(op, { withConstants, withoutConstants });
    return covered;
  }

  /** Runs the step at that position. An error ends the op's checks, except those for other targets. */
  private passes(view: OpView, steps: readonly Step[], at: number): boolean {
    const step = steps[at] as Step;
    if (!this.findsError(step, view)) return true;
    if (step.active.rule.targets) this.checkOtherTargets(view, steps.slice(at));
    return false;
  }

  /**
   * Runs a step, and says whether it reported an error.
   * A finding that was lowered, or disabled by a comment, does not count.
   */
  private findsError({ active, checks }: Step, view: OpView): boolean {
    try {
      for (let at = 0; at < checks.length; at++) {
        const found = checks[at]?.(view, this.contextOf(active));
        if (!found || listOf(found).length === 0) continue;
        this.outcomes++;
        const areErrors = listOf(found).map((finding) => this.report(active, finding, view.node));
        return areErrors.includes(true);
      }
    } catch (error) {
      this.reportCrash(active, error, view.node);
    }
    return false;
  }

  /** An op that fails on one target may fail on another for a different reason, so each target is checked. */
  private checkOtherTargets(view: OpView, [failed, ...rest]: readonly Step[]): void {
    const settled = new Set(failed?.active.rule.targets);
    for (const step of rest) {
      const { targets = [] } = step.active.rule;
      if (!targets.some((target) => this.settings.targets.includes(target) && !settled.has(target))) continue;
      if (this.findsError(step, view)) for (const target of targets) settled.add(target);
    }
  }

  private contextOf({ index, options }: ActiveRule): RuleContext<Options> {
    const { dialects, targets } = this.settings;
    this.contexts[index] ??= {
      dialects,
      targets,
      options,
      viewOf: (op) => this.view?.viewOf(op) ?? new OpView(op, this.module, dialects),
      embeddedIn: (op) => {
        const held = this.embedded.get(op.node);
        return typeof held === "object" ? held.parsed.module : undefined;
      },
      uncheckedOn: (target, op) => {
        this.outcomes++;
        this.uncheckedOnTarget.set(target, (this.uncheckedOnTarget.get(target) ?? new Set()).add(op.node));
      },
    };
    return this.contexts[index];
  }

  /** Gives whether the finding is an error for this user. */
  private report({ rule, severity, pinned }: ActiveRule, finding: Finding, op: Operation): boolean {
    const chosen = pinned ? severity : (finding.severity ?? severity);
    const stands = this.findings.addFinding(rule.id, chosen, finding, op);
    return stands && chosen === "error";
  }

  private reportCrash(active: ActiveRule, error: unknown, op: Operation): void {
    this.outcomes++;
    if (this.crashed.has(active)) return;
    this.crashed.add(active);
    const { id } = active.rule;
    const finding = {
      message: `the rule ${id} failed on ${op.name}: ${error instanceof Error ? error.message : String(error)}`,
      help: `this is a fault of mlir-lint; please report it, and meanwhile pass --rule ${id}=off`,
    };
    this.findings.addFinding("internal/rule-failed", "error", finding, op);
  }
}
