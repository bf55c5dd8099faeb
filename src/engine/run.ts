import type { Settings } from "../config/settings.ts";
import { ParserCache } from "../parser/parser-cache.ts";
import type { SourceText } from "../source/source-text.ts";
import { RulePlan } from "./rule-plan.ts";

/** The caches may keep this many characters of earlier inputs in memory. */
const MOST_RETAINED = 4_000_000;

const noPlans = () => ({ final: new WeakMap<Settings, RulePlan>(), interim: new WeakMap<Settings, RulePlan>() });

/**
 * Holds all that one input leaves behind for the next: the grammar, parsed signatures, and the checks that they passed.
 * It changes only the speed, never a finding. A cache of anything that comes from an input belongs here.
 */
export class Run {
  readonly parser = new ParserCache();
  private plans = noPlans();
  private retained = 0;

  /** `final` is false for a section of a pass log that another follows. */
  planFor(settings: Settings, final: boolean): RulePlan {
    const plans = final ? this.plans.final : this.plans.interim;
    const plan = plans.get(settings) ?? new RulePlan(settings, final);
    plans.set(settings, plan);
    return plan;
  }

  /**
   * Call this after each input.
   * One cached substring keeps its whole text in memory, so past a limit all are dropped.
   */
  finishInput({ text }: SourceText): void {
    this.retained += text.length;
    if (this.retained <= MOST_RETAINED) return;
    this.retained = 0;
    this.plans = noPlans();
    this.parser.forgetTexts();
  }
}
