import { elementOf, sameType, showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { compatibleElementsForHlo, compatibleForHlo } from "../../../dialects/hlo-compatibility.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { blamesFirst } from "../blame.ts";
import { causeOf } from "../cause.ts";
import { firstFinding } from "../combine.ts";
import { givingElement } from "../fixes.ts";
import { shownWithType, unmet } from "../requirement.ts";
import { type Agreement, identical } from "../type-lists.ts";
import { valuesIn } from "./inputs.ts";

/** In several places the verifier lets any two float types agree, though the specification asks for one. */
export const sameButForPrecision: Agreement = (a, b) => sameType(a, b) || (a.kind === "float" && b.kind === "float");

/** As type inference sees it: a dynamic size matches any, and quantized types may differ in scale and zero point. */
export const compatible: Agreement = (a, b) => identical(a, b) || compatibleForHlo(a, b);

export const elementsAgree = (a: Part, b: Part, agree: Agreement): boolean =>
  !a.element || !b.element || agree(a.element, b.element);

export const unquantized =
  (...slots: string[]) =>
  (op: OpView): boolean =>
    valuesIn(op, ...slots).every(({ element }) => element && element.kind !== "quantized");

export const elementText = ({ type }: Part): string => showType(elementOf(type));

/** A finding on a value that differs from its model. `describe` says what each has, such as "is quantized". */
export const differsFrom = (odd: Part, model: Part, describe: (part: Part) => string, help: string): Finding => ({
  at: odd,
  message: `${odd.name} of ${odd.op.name} ${describe(odd)}, but ${model.name} ${describe(model)}`,
  label: describe(odd),
  related: [shownWithType(model)],
  help,
});

const hasElement = (part: Part) => `has element type ${elementText(part)}`;

function retypeHelp({ name, place }: Part, wanted: string): string {
  if (place.role !== "result") return `convert ${name} to ${wanted} first`;
  return `give ${name} element type ${wanted}, and convert it afterwards if need be`;
}

export function hasElementOf(part: Part, model: Part | undefined, agree: Agreement = sameType): Finding | undefined {
  if (!model || elementsAgree(model, part, agree)) return undefined;
  return {
    ...differsFrom(part, model, hasElement, retypeHelp(part, elementText(model))),
    cause: causeOf(part),
    fix: givingElement(part, elementOf(model.type)),
  };
}

/** The values of these slots have one element type. */
export const sameElement =
  (slots: readonly string[], agree: Agreement = sameType): Check =>
  (op) => {
    const parts = valuesIn(op, ...slots);
    const [first] = parts;
    const other = first && parts.find((part) => !elementsAgree(first, part, agree));
    if (!first || !other) return undefined;
    return blamesFirst(parts, other) ? hasElementOf(first, other, agree) : hasElementOf(other, first, agree);
  };

/** Each value of one slot has the element type of its partner in the other. */
export const pairedElements = (slot: string, partnerSlot: string, agree?: Agreement) => (op: OpView) => {
  const partners = valuesIn(op, partnerSlot);
  return firstFinding(valuesIn(op, slot), (part, at) => hasElementOf(part, partners[at], agree));
};

/** `purpose` says when the op has this need, such as "for RFFT". */
export const elementIs =
  (slot: string, wanted: string, accepts: (element: Type) => boolean, purpose: string): Check =>
  (op) => {
    const part = op.operand(slot);
    if (!part.element || accepts(part.element)) return undefined;
    return {
      ...unmet(part, `must be ${wanted} ${purpose}`, retypeHelp(part, wanted), hasElement(part)),
      cause: causeOf(part),
    };
  };

type Derivation = (element: Type, op: OpView) => Type | undefined;

/** One result has the element type of an operand, or one that is derived from it. */
export const resultElement =
  (slot: string, derive: Derivation = (element) => element, index = 0): Check =>
  (op) => {
    const [source, result] = [op.operand(slot), op.result(index)];
    const wanted = source.element && derive(source.element, op);
    if (!wanted || compatibleElementsForHlo(wanted, result.type)) return undefined;
    if (wanted === source.element) return hasElementOf(result, source);
    const origin = `from ${elementText(source)} in ${source.name} it gives ${showType(wanted)}`;
    return {
      at: result,
      message: `${result.name} of ${op.name} ${hasElement(result)}, but ${origin}`,
      label: `must have element type ${showType(wanted)}`,
      related: [shownWithType(source)],
      help: retypeHelp(result, showType(wanted)),
      fix: givingElement(result, wanted),
    };
  };
