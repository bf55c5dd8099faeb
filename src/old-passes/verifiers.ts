import type { Operation } from "../ast/operation.ts";
import type { Finding, Rule, RuleContext } from "./rule.ts";

export type Verifier = (op: Operation, context: RuleContext) => Finding | undefined;

/** The parts of a rule that has one verifier for each op. */
export function verifiersByOp(verifiers: Readonly<Record<string, Verifier>>): Pick<Rule, "ops" | "check"> {
  return {
    ops: Object.keys(verifiers),
    check(op, context) {
      const fault = verifiers[op.name]?.(op, context);
      if (fault) context.report(fault);
    },
  };
}
