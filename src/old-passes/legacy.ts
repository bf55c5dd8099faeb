// Runs a rule of the former shape under the present engine, until it has been rewritten.
import type { OpView } from "../dialects/op-view.ts";
import type { Finding, Place } from "../passes/finding.ts";
import type { Rule, RuleContext } from "../passes/rule.ts";
import { allRules } from "./all-rules.ts";
import type * as old from "./rule.ts";

function placeOf(place: old.Place, context: RuleContext): Place {
  if ("span" in place) return place.span;
  if ("value" in place) return place.value;
  const { op, part } = place;
  if (!part) return op;
  const view = context.viewOf(op);
  if ("attribute" in part) return view.attribute(part.attribute);
  return "operand" in part ? view.operand(part.operand) : view.result(part.result);
}

export function legacy(id: string): Pick<Rule, "examples" | "options" | "checks" | "checkModule"> {
  const rule = allRules.find((each) => each.id === id) as old.Rule;
  const collect = (module: OpView["module"], context: RuleContext, run: (context: old.RuleContext) => void) => {
    const found: Finding[] = [];
    const related = (remark: old.Remark) => ({ at: placeOf(remark, context), message: remark.message });
    run({
      ...(context as RuleContext<old.Options>),
      module,
      uncheckedOn: (target, op) => context.uncheckedOn(target, context.viewOf(op)),
      report: (each) => {
        const { message, label, notes, help, severity } = each;
        const [others, cause] = [each.related?.map(related), each.cause && related(each.cause)];
        found.push({ at: placeOf(each, context), message, label, notes, help, severity, related: others, cause });
      },
    });
    return found;
  };
  const { ops, check, checkModule, concerns } = rule;
  const run = (op: OpView, context: RuleContext) => {
    const [node, module] = [op.node, op.module];
    if (concerns && !concerns(node, op.dialects)) {
      op.reach = "signature";
      return undefined;
    }
    const found = collect(module, context, (inner) => check?.(node, inner));
    if (rule.local) op.reach = "signature";
    return found;
  };
  return {
    examples: rule.examples,
    options: rule.options,
    checks:
      check &&
      ((name, dialects) =>
        !ops || (typeof ops === "function" ? ops(name, dialects) : ops.includes(name)) ? run : undefined),
    checkModule: checkModule && ((module, context) => collect(module, context, checkModule)),
  };
}
