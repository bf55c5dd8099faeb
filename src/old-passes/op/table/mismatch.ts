// Faults of two values that must agree, whether a trait or a predicate asks for it.

import { typeCauseOf } from "../../../analysis/type-origin.ts";
import { elementOf, showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import type { Item, Scope } from "../../../dialects/evaluate-relation.ts";
import { groupOf } from "../rule-group.ts";
import { conversion } from "./remedies.ts";
import { type Fault, nameOf, partOf } from "./table-rule.ts";

export type TypedItem = Item & { readonly type: Type };

const isOperand = (item: Item): item is Item & { index: number } => "side" in item && item.side === "operand";

/** The one to blame comes second: a result is derived from the operands, so it yields to them. */
export const inBlameOrder = <Each extends Item>(a: Each, b: Each): [Each, Each] =>
  "side" in a && a.side === "result" && !("side" in b && b.side === "result") ? [b, a] : [a, b];

function pairFault(scope: Scope, model: Item, culprit: Item, aspect: string, wanted: string, found: string) {
  const { op } = scope;
  return {
    op,
    part: partOf(culprit),
    message: `${nameOf(scope, culprit)} of ${op.name} has ${aspect} ${found}, but ${nameOf(scope, model)} has ${wanted}`,
    label: found,
    related: [{ op, part: partOf(model), message: wanted }],
  };
}

export function elementMismatch(scope: Scope, model: TypedItem, culprit: TypedItem): Fault {
  const { op } = scope;
  const [wanted, found] = [elementOf(model.type), elementOf(culprit.type)];
  const subject = nameOf(scope, culprit);
  const step = isOperand(culprit) && conversion(op, subject, found, wanted);
  const retype = isOperand(culprit) ? `give ${subject} the element type` : `declare ${subject} with`;
  return {
    rule: `${groupOf(op.name, wanted, found)}/same-type`,
    ...pairFault(scope, model, culprit, "element type", showType(wanted), showType(found)),
    help: step ? `${step}: the op converts nothing itself` : `${retype} ${showType(wanted)}`,
    cause: isOperand(culprit) ? typeCauseOf(op.operands[culprit.index]) : undefined,
  };
}

/** `demand` ends "their shapes must …". */
export function shapeMismatch(scope: Scope, model: TypedItem, culprit: TypedItem, demand = "match"): Fault {
  const fault = pairFault(scope, model, culprit, "type", showType(model.type), showType(culprit.type));
  const verb = isOperand(culprit) ? "reshape or broadcast" : "correct the type of";
  return {
    rule: "op/shape",
    ...fault,
    message: `${fault.message}: their shapes must ${demand}`,
    help: `${verb} ${nameOf(scope, culprit)} so that they ${demand.replace(/^be /, "are ")}`,
  };
}

/** For two types that differ, in their elements or else in the rest. */
export function typeMismatch(scope: Scope, model: TypedItem, culprit: TypedItem, demand?: string): Fault {
  const sameElements = elementOf(model.type).text === elementOf(culprit.type).text;
  return sameElements ? shapeMismatch(scope, model, culprit, demand) : elementMismatch(scope, model, culprit);
}
