import { BySpelling } from "../analysis/by-spelling.ts";
import { cached, memoize } from "../collections/memoize.ts";
import { concernsFinishedProgram, severityOf } from "../config/active-rules.ts";
import type { Settings } from "../config/settings.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import { allRules } from "../passes/all-rules.ts";
import type { Options, Rule } from "../passes/rule.ts";

export interface ActiveRule {
  readonly rule: Rule;
  readonly severity: Severity;
  /** The user has set the severity, so a finding's own does not count. */
  readonly pinned: boolean;
  readonly options: Options;
}

/** What runs on the ops of one name. */
export interface OpPlan {
  readonly rules: readonly ActiveRule[];
  /** For a spelling that has been checked, the positions of the rules that must still see the next op spelled so. */
  readonly seen: BySpelling<readonly number[]>;
  /** A table or a rule knows the op. */
  readonly covered: boolean;
}

function activate(rule: Rule, settings: Settings, final: boolean): ActiveRule[] {
  const severity = severityOf(rule, settings);
  if (!severity || (!final && concernsFinishedProgram(rule))) return [];
  const defaults = Object.entries(rule.options ?? {}).map(([name, option]) => [name, option.default]);
  const options = { ...Object.fromEntries(defaults), ...settings.ruleOptions.get(rule.id) };
  return [{ rule, severity, pinned: settings.severities.has(rule.id), options }];
}

/** Which rules run under some settings, and on which ops. */
export class RulePlan {
  readonly active: ReadonlyMap<string, ActiveRule>;
  readonly forOp = cached((name) => this.planOp(name));

  constructor(
    private readonly settings: Settings,
    final: boolean,
  ) {
    this.active = new Map(
      allRules.flatMap((rule) => activate(rule, settings, final)).map((each) => [each.rule.id, each]),
    );
  }

  private planOp(name: string): OpPlan {
    const { dialects } = this.settings;
    const selects = ({ ops }: Rule) => !ops || (typeof ops === "function" ? ops(name, dialects) : ops.includes(name));
    const rules = [...this.active.values()].filter(({ rule }) => rule.check && selects(rule));
    return {
      rules,
      seen: new BySpelling(),
      covered: dialects.op(name) !== undefined || rules.some(({ rule }) => rule.coversOps),
    };
  }
}

const finalPlan = memoize((settings: Settings) => new RulePlan(settings, true));
const interimPlan = memoize((settings: Settings) => new RulePlan(settings, false));

/** `final` is false for a section of a pass log that another follows. */
export const planFor = (settings: Settings, final: boolean): RulePlan => (final ? finalPlan : interimPlan)(settings);
