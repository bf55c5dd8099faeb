// Findings about two parts that must agree, whether a trait or a relation asks for it.
import { elementOf, showType } from "../../../ast/type-queries.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import { causeOf } from "../cause.ts";
import { givingElement, reshaping } from "../fixes.ts";
import { groupOf, type RuleGroup } from "../group.ts";
import { conversionAdvice } from "./remedies.ts";

/** A finding, with the aspect of the op's types that is wrong. Each rule reports the violations of one aspect. */
export interface Violation extends Finding {
  readonly aspect: "element" | "shape" | "rank" | "kind" | "zero-point" | "quantized-axis";
  /** Set for element types, which have a rule in each group. */
  readonly group?: RuleGroup;
}

/** `model` is taken to be right, and `culprit` to be wrong. */
export type Mismatch = (model: Part, culprit: Part) => Violation;

const disagreement = (model: Part, culprit: Part, what: string, wanted: string, found: string): Finding => ({
  at: culprit,
  message: `${culprit.name} of ${culprit.op.name} has ${what} ${found}, but ${model.name} has ${wanted}`,
  label: found,
  related: [{ at: model, message: wanted }],
});

export function elementMismatch(model: Part, culprit: Part): Violation {
  const { op, name, place } = culprit;
  const [wanted, found] = [elementOf(model.type), elementOf(culprit.type)];
  const step = place.role === "operand" && conversionAdvice(op, name, found, wanted);
  const retype = place.role === "operand" ? `give ${name} the element type` : `declare ${name} with`;
  return {
    aspect: "element",
    group: groupOf(op.name, wanted, found),
    ...disagreement(model, culprit, "element type", showType(wanted), showType(found)),
    help: step ? `${step}: the op converts nothing itself` : `${retype} ${showType(wanted)}`,
    cause: causeOf(culprit),
    fix: givingElement(culprit, wanted),
  };
}

/** `demand` completes "their shapes must …". */
export function shapeMismatch(model: Part, culprit: Part, demand = "match"): Violation {
  const finding = disagreement(model, culprit, "type", showType(model.type), showType(culprit.type));
  const verb = culprit.place.role === "operand" ? "reshape or broadcast" : "correct the type of";
  return {
    aspect: "shape",
    ...finding,
    message: `${finding.message}: their shapes must ${demand}`,
    help: `${verb} ${culprit.name} so that they ${demand.replace(/^be /, "are ")}`,
    fix: reshaping(culprit, model.shape),
  };
}

/** For two types that differ, in their elements or else in their shapes. */
export function typeMismatch(model: Part, culprit: Part, demand = "be the same"): Violation {
  const sameElements = elementOf(model.type).text === elementOf(culprit.type).text;
  return sameElements ? shapeMismatch(model, culprit, demand) : elementMismatch(model, culprit);
}

/** `culprit` must be one element of `container`, or one part of it where that is a complex number. */
export function elementOfMismatch(container: Part, culprit: Part): Violation {
  const { op, name, place } = culprit;
  const [wanted, found] = ["element" in container.type ? container.type.element : container.type, culprit.type];
  const step = place.role === "operand" && conversionAdvice(op, name, found, wanted);
  return {
    aspect: "element",
    group: groupOf(op.name, wanted, found),
    at: culprit,
    message: `${name} of ${op.name} is ${showType(found)}, but ${container.described} holds ${showType(wanted)}`,
    label: showType(found),
    related: [{ at: container, message: `holds ${showType(wanted)}` }],
    help: step ? `${step}: the op converts nothing itself` : `give ${name} the type ${showType(wanted)}`,
    fix: givingElement(culprit, wanted),
  };
}
