import type { OpView } from "../../dialects/op-view.ts";
import { type Findings, listOf } from "../finding.ts";
import type { Check, OpChecks, RuleContext } from "../rule.ts";

/** What is found in the first item that has a fault. */
export function firstFinding<Item, Found extends Findings>(
  items: Iterable<Item> | undefined,
  check: (item: Item, index: number) => Found,
): Found | undefined {
  let index = 0;
  for (const item of items ?? []) {
    const found = check(item, index++);
    if (found && listOf(found).length > 0) return found;
  }
  return undefined;
}

/** Checks that apply only in some cases. They run in turn, until one finds something. */
export const when =
  <RuleOptions>(
    applies: (op: OpView, context: RuleContext<RuleOptions>) => unknown,
    ...checks: Check<RuleOptions>[]
  ): Check<RuleOptions> =>
  (op, context) =>
    applies(op, context) ? firstFinding(checks, (check) => check(op, context)) : undefined;

/** The same checks for several ops, to be spread into a rule's `checks`. */
export const forOps = <RuleOptions>(
  names: Iterable<string>,
  checks: OpChecks<RuleOptions>,
): Record<string, OpChecks<RuleOptions>> => Object.fromEntries([...names].map((name) => [name, checks]));
