// The checks here look at an op once, and yield faults that name their rule. Each rule then reports its own.
import { describeValue, partAt } from "../../../dialects/bind.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import type { Item, Scope } from "../../../dialects/evaluate-relation.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import { defineRule, type Finding, type OpPart, type Rule } from "../../rule.ts";

export type Fault = Finding & { readonly rule: string };
export type Check = (scope: Scope, dialects: Dialects) => readonly Fault[];

export const NO_FAULTS: readonly Fault[] = [];

type Description = Pick<Rule, "id" | "summary" | "why" | "examples"> & Partial<Pick<Rule, "verifier" | "runtime">>;

interface Behaviour {
  readonly check: Check;
  /** The ops that can have the fault; every op that is in a table by default. */
  readonly selects?: (facts: OpFacts, name: string) => boolean;
  /** It looks beyond the op's own types and attributes. */
  readonly structural?: true;
}

export function tableRule(description: Description, { check, selects, structural }: Behaviour): Rule {
  return defineRule({
    severity: "error",
    verifier: true,
    ...description,
    ...(!structural && { local: true }),
    ops(name, dialects) {
      const facts = dialects.op(name);
      return facts !== undefined && (selects?.(facts, name) ?? true);
    },
    check(op, { dialects, report }) {
      const facts = dialects.op(op.name);
      const faults = facts ? check({ op, facts }, dialects) : NO_FAULTS;
      if (faults.length > 0) for (const fault of faults) if (fault.rule === description.id) report(fault);
    },
  } as Rule<Record<string, never>>);
}

export function partOf(item: Item): OpPart {
  if ("attribute" in item) return { attribute: item.attribute };
  return partAt(item.side, item.index);
}

export const nameOf = ({ op, facts }: Scope, item: Item): string =>
  "attribute" in item ? `attribute \`${item.attribute}\`` : describeValue(op, facts, item.side, item.index);
