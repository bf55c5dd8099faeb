import type { Dialects } from "../../../dialects/dialects.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import type { Findings } from "../../finding.ts";
import type { Check } from "../../rule.ts";

/** A rule's `checks` for every op that a dialect table defines, or for those whose definition passes `selects`. */
export const forDefinedOps =
  (check: (op: OpView, facts: OpFacts) => Findings, selects?: (facts: OpFacts, name: string) => boolean) =>
  (name: string, dialects: Dialects): Check | undefined => {
    const facts = dialects.op(name);
    return facts && (selects?.(facts, name) ?? true) ? (op) => check(op, facts) : undefined;
  };
