import { cached } from "../collections/memoize.ts";
import { concernsFinishedProgram, severityOf } from "../config/active-rules.ts";
import type { Settings } from "../config/settings.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import { allRules } from "../passes/all-rules.ts";
import { unlessJudgedByKernel } from "../passes/checks/kernel/builtins.ts";
import { type Check, checksFor, type Options, type Rule } from "../passes/rule.ts";
import { BySignature } from "./by-signature.ts";

export interface ActiveRule {
  readonly rule: Rule;
  /** Its position among the active rules. */
  readonly index: number;
  readonly severity: Severity;
  /** The user has set the severity, which then replaces any severity that a finding gives itself. */
  readonly pinned: boolean;
  readonly options: Options;
}

/** One rule's checks on the ops of one name. */
export interface Step {
  readonly active: ActiveRule;
  readonly checks: readonly Check<Options>[];
}

/** The steps that must run again on each further op of a signature that has been checked. */
export interface Repeats {
  readonly withConstants: readonly Step[];
  /** For an op that has no constant operand. It lacks the steps that looked only for constants, and found none. */
  readonly withoutConstants: readonly Step[];
}

/** What runs on the ops of one name. */
export interface OpPlan {
  readonly steps: readonly Step[];
  readonly repeats: BySignature<Repeats>;
  /** A table or a rule knows the op. */
  readonly covered: boolean;
}

/** Which rules run under some settings, and on which ops. */
export class RulePlan {
  readonly active = new Map<string, ActiveRule>();
  readonly forOp = cached((name) => this.planOp(name));

  constructor(
    private readonly settings: Settings,
    final: boolean,
  ) {
    for (const rule of allRules) {
      const severity = severityOf(rule, settings);
      if (!severity || (!final && concernsFinishedProgram(rule))) continue;
      const defaults = Object.entries(rule.options ?? {}).map(([name, option]) => [name, option.default]);
      const options = { ...Object.fromEntries(defaults), ...settings.ruleOptions.get(rule.id) };
      const pinned = settings.severities.has(rule.id);
      this.active.set(rule.id, { rule, index: this.active.size, severity, pinned, options });
    }
  }

  /** Under `--preset verifier` no rule about kernels runs, so none yields to them. */
  private checksOf(rule: Rule, name: string): readonly Check<Options>[] {
    const checks = checksFor(rule, name, this.settings.dialects);
    const yields = rule.yieldsToKernels && this.settings.preset !== "verifier" && /^(tfl|stablehlo)\./.test(name);
    return yields ? checks.map(unlessJudgedByKernel) : checks;
  }

  private planOp(name: string): OpPlan {
    const { dialects } = this.settings;
    const steps = [...this.active.values()]
      .map((active) => ({ active, checks: this.checksOf(active.rule, name) }))
      .filter(({ checks }) => checks.length > 0);
    return {
      steps,
      repeats: new BySignature(),
      covered: dialects.op(name) !== undefined || steps.some(({ active }) => active.rule.coversOps),
    };
  }
}
