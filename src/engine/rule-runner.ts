import type { Operation, Unit } from "../ast/operation.ts";
import { cached } from "../collections/memoize.ts";
import type { Settings } from "../config/settings.ts";
import type { Finding, Rule, RuleContext } from "../passes/rule.ts";
import type { TargetName } from "../targets/target-name.ts";
import type { ActiveRule, OpPlan, RulePlan } from "./rule-plan.ts";
import type { UnitFindings } from "./unit-findings.ts";

/** A rule with what it needs to run on one unit. */
interface BoundRule {
  readonly active: ActiveRule;
  readonly check: Rule["check"];
  readonly context: RuleContext;
}

/** Runs rules on one unit. A rule that throws becomes a finding, and the others go on. */
export class RuleRunner {
  readonly uncheckedOnTarget = new Map<TargetName, Set<Operation>>();
  /** How often a rule has had something to say of an op. */
  remarks = 0;
  private readonly bound = new Map<ActiveRule, BoundRule>();
  private readonly checksOf = cached((opName) => {
    const { rules, seen, covered } = this.plan.forOp(opName);
    return { rules: rules.map((active) => this.bind(active)), seen, covered };
  });
  private readonly crashed = new Set<ActiveRule>();
  /** What has been said by the rule that ran last. */
  private hasError = false;
  private hasSpoken = false;

  constructor(
    private readonly unit: Unit,
    private readonly settings: Settings,
    private readonly plan: RulePlan,
    private readonly findings: UnitFindings,
  ) {}

  /** Gives whether a table or a rule knows the op. */
  checkOp(op: Operation): boolean {
    const { rules, seen, covered } = this.checksOf(op.name);
    const openRules = seen.get(op);
    if (!openRules) this.checkNewSpelling(op, rules, seen);
    else for (let at = 0; at < openRules.length; at++) if (!this.passes(op, rules, openRules[at] as number)) break;
    return covered;
  }

  checkUnit(active: ActiveRule): void {
    this.guarded(active, this.unit.ops[0] ?? this.unit.root, () => active.rule.checkUnit?.(this.bind(active).context));
  }

  private checkNewSpelling(op: Operation, rules: readonly BoundRule[], seen: OpPlan["seen"]): void {
    const openRules: number[] = [];
    for (let at = 0; at < rules.length; at++) {
      const { active, context } = rules[at] as BoundRule;
      if (active.rule.concerns && !this.guarded(active, op, () => active.rule.concerns?.(op, context.dialects)))
        continue;
      if (!this.passes(op, rules, at)) return;
      if (this.hasSpoken || !active.rule.local) openRules.push(at);
    }
    seen.set(op, openRules);
  }

  /** Runs the rule at that position. An error ends the op's checks. */
  private passes(op: Operation, rules: readonly BoundRule[], at: number): boolean {
    const rule = rules[at] as BoundRule;
    if (!this.findsError(rule, op)) return true;
    if (rule.active.rule.targets) this.checkOtherTargets(op, rules.slice(at));
    return false;
  }

  private findsError({ active, check, context }: BoundRule, op: Operation): boolean {
    this.hasError = false;
    this.hasSpoken = false;
    try {
      check?.(op, context);
    } catch (error) {
      this.reportCrash(active, error, op);
    }
    if (this.hasSpoken) this.remarks++;
    return this.hasError;
  }

  private guarded<Result>(active: ActiveRule, op: Operation, run: () => Result): Result | undefined {
    try {
      return run();
    } catch (error) {
      this.reportCrash(active, error, op);
      return undefined;
    }
  }

  /** That an op fails on one target says nothing of the next. */
  private checkOtherTargets(op: Operation, [failed, ...rest]: readonly BoundRule[]): void {
    const settled = new Set(failed?.active.rule.targets);
    for (const rule of rest) {
      const { targets = [] } = rule.active.rule;
      if (!targets.some((target) => this.settings.targets.includes(target) && !settled.has(target))) continue;
      if (this.findsError(rule, op)) for (const target of targets) settled.add(target);
    }
  }

  private bind(active: ActiveRule): BoundRule {
    const known = this.bound.get(active);
    if (known) return known;
    const { dialects, targets } = this.settings;
    const context: RuleContext = {
      unit: this.unit,
      dialects,
      targets,
      options: active.options,
      report: (finding) => this.report(active, finding),
      uncheckedOn: (target, op) => {
        this.hasSpoken = true;
        this.uncheckedOnTarget.set(target, (this.uncheckedOnTarget.get(target) ?? new Set()).add(op));
      },
    };
    const bound = { active, check: active.rule.check, context };
    this.bound.set(active, bound);
    return bound;
  }

  private report({ rule, severity, pinned }: ActiveRule, finding: Finding): void {
    const own = finding.severity ?? rule.severity;
    // Later rules rely on the earlier ones, whatever severity the user has given them.
    this.hasError ||= own === "error";
    this.hasSpoken = true;
    this.findings.addFinding(rule.id, pinned ? severity : own, finding);
  }

  private reportCrash(active: ActiveRule, error: unknown, op: Operation): void {
    this.hasSpoken = true;
    if (this.crashed.has(active)) return;
    this.crashed.add(active);
    this.findings.addFinding("internal/rule-failed", "error", {
      op,
      message: `the rule ${active.rule.id} failed on ${op.name}: ${error instanceof Error ? error.message : String(error)}`,
      help: `this is a fault of mlir-lint; please report it, and meanwhile pass --rule ${active.rule.id}=off`,
    });
  }
}
