import type { Attributes } from "../../ast/attributes.ts";
import type { Module, Operation, Value } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import type { Settings } from "../../config/settings.ts";
import { OpView } from "../../dialects/op-view.ts";
import { listOf } from "../../passes/finding.ts";
import { mirrorsVerifier } from "../../passes/rule.ts";
import type { RulePlan } from "../rule-plan.ts";

/** The types that an op is to have. */
export interface Signature {
  readonly operands: readonly Type[];
  readonly results: readonly Type[];
}

/** Whether the verifier's rules would pass an op. */
export type Trial = (op: Operation) => boolean;

const standIn = (type: Type, index: number): Value => ({ name: "", type, owner: undefined, index, offset: 0 });

/** An op at the place of `op`, with other types. The tree stays as it is. */
export function imagined(
  op: Operation,
  signature: Signature,
  other?: { name: string; attributes: Attributes },
): Operation {
  const kept = (values: readonly Value[], types: readonly Type[]) =>
    types.map((type, at) => (!other && values[at]?.type === type ? values[at] : standIn(type, at)));
  const { kind, name, attributes, regions, successors, parent, location, start, nameStart, end } = op;
  return {
    kind,
    name,
    attributes,
    regions,
    successors,
    parent,
    location,
    start,
    nameStart,
    end,
    status: "read",
    operands: kept(op.operands, signature.operands),
    results: kept(op.results, signature.results),
    ...(other && { ...other, regions: [], successors: [] }),
  };
}

export function trialUnder(plan: RulePlan, { dialects, targets }: Settings, module: Module): Trial {
  const viewOf = (op: Operation) => new OpView(op, module, dialects);
  const passes = (op: Operation) => {
    const view = viewOf(op);
    return plan.forOp(op.name).steps.every(({ active: { rule, options }, checks }) => {
      // A fix leaves the structure alone, and an imagined op has no place of its own in it.
      if (rule.stage === "structure" || rule.severity !== "error" || !mirrorsVerifier(rule)) return true;
      const context = { dialects, targets, options, viewOf, uncheckedOn() {}, embeddedIn: () => undefined };
      return checks.every((check) =>
        listOf(check(view, context)).every(({ severity = "error" }) => severity !== "error"),
      );
    });
  };
  return (op) => {
    try {
      return passes(op);
    } catch {
      // A rule that fails on an op which is in no file must not cost the file its findings.
      return false;
    }
  };
}
