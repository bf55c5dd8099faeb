import { typeCauseOf } from "../../../../analysis/type-origin.ts";
import { typesDiffer } from "../../../../ast/type-difference.ts";
import { compatibleShapes, isShaped, sameType, shapeOf, showType } from "../../../../ast/type-queries.ts";
import type { Type } from "../../../../ast/types.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { compatibleElementsForHlo, compatibleForHlo } from "../../../../dialects/hlo-compatibility.ts";
import { firstFault } from "../../../first-fault.ts";
import { type HloOp, type Item, known } from "../hlo-op.ts";
import type { Check, Fault } from "../hlo-rule.ts";

export type Agreement = (a: Type, b: Type) => boolean;

/** The verifier lets any two float types agree in several places, where the specification asks for one. */
export const sameButForPrecision: Agreement = (a, b) => sameType(a, b) || (a.kind === "float" && b.kind === "float");

export const identical: Agreement = (a, b) => !typesDiffer(a, b);

/** As type inference sees it: a dynamic size matches any, and quantized types may differ in scale and zero point. */
export const compatible: Agreement = (a, b) => identical(a, b) || compatibleForHlo(a, b);

export const isQuantized = ({ element }: Item): boolean => element.kind === "quantized";

export const unquantized =
  (...slots: string[]) =>
  (op: HloOp): boolean =>
    !op.items(...slots).some(isQuantized);

const isResult = ({ place }: Item): boolean => "op" in place && place.part !== undefined && "result" in place.part;

const causeOf = (item: Item) => (isResult(item) ? undefined : typeCauseOf(item.value));

/** What to do about a value that should have had another element type. */
function retype(item: Item, wanted: string): string {
  return isResult(item)
    ? `give ${item.name} element type ${wanted}, and convert it afterwards if need be`
    : `convert ${item.name} to ${wanted} first`;
}

/** The values of these slots have the element type of the first. */
export const sameElement =
  (slots: readonly string[], agree: Agreement = sameType): Check =>
  (op) => {
    const [first, ...others] = op.items(...slots);
    const odd = first && others.find(({ element }) => !agree(first.element, element));
    return odd && elementMismatch(op, odd, first);
  };

/** Each value of one slot has the element type of its partner in the other. */
export const pairedElements =
  (slot: string, partners: string, agree: Agreement = sameType): Check =>
  (op) =>
    firstFault(op.items(slot), (item, at) => {
      const partner = op.item(partners, at);
      return agree(item.element, partner.element) ? undefined : elementMismatch(op, item, partner);
    });

function elementMismatch(op: HloOp, odd: Item, model: Item): Fault {
  const [found, wanted] = [showType(odd.element), showType(model.element)];
  return {
    message: `${odd.name} of ${op.name} has element type ${found}, but ${model.name} has ${wanted}`,
    at: odd.place,
    label: `has element type ${found}`,
    against: [model],
    help: retype(odd, wanted),
    cause: causeOf(odd),
  };
}

/** `purpose` says when the op has this need, such as `for RFFT`. */
export const elementIs =
  (slot: string, wanted: string, accepts: (element: Type) => boolean, purpose: string): Check =>
  (op) => {
    const odd = op.items(slot).find(({ element }) => !accepts(element));
    return (
      odd && {
        message: `${odd.name} of ${op.name} has element type ${showType(odd.element)}, but must be ${wanted} ${purpose}`,
        at: odd.place,
        label: `has element type ${showType(odd.element)}`,
        help: retype(odd, wanted),
        cause: causeOf(odd),
      }
    );
  };

/** One result has an element type that follows from that of another value. */
export const resultElement =
  (source: (op: HloOp) => Item, derive: (element: Type, op: HloOp) => Type = (element) => element, index = 0): Check =>
  (op) => {
    const from = source(op);
    const result = op.item("results", index);
    const wanted = derive(from.element, op);
    if (compatibleElementsForHlo(wanted, result.element)) return undefined;
    if (wanted === from.element) return elementMismatch(op, result, from);
    return {
      message:
        `${result.name} of ${op.name} has element type ${showType(result.element)}, ` +
        `but from ${showType(from.element)} in ${from.name} it gives ${showType(wanted)}`,
      at: result.place,
      label: `must have element type ${showType(wanted)}`,
      against: [from],
      help: retype(result, showType(wanted)),
    };
  };

/** The one result has a type that an attribute or an operand settles. `origin` names that. */
export const resultType =
  (origin: string, infer: (op: HloOp) => Type, agree: Agreement = compatible): Check =>
  (op) => {
    const { result } = op;
    const wanted = infer(op);
    if (agree(wanted, result.type)) return undefined;
    return {
      message: `${result.name} of ${op.name} is ${showType(result.type)}, but ${origin} is ${showType(wanted)}`,
      at: result.place,
      help: `write ${showType(wanted)} as the result type, or change ${origin}`,
    };
  };

/** A list of values, and what a message calls one of them. */
export interface Group {
  readonly noun: string;
  /** The region that they belong to, if any. */
  readonly region?: string;
  readonly items: readonly Item[];
}

/** Two lists are equally long, and each value of the first agrees in type with its partner in the second. */
export function typesMatch(op: HloOp, found: Group, model: Group, agree: Agreement = compatible): Fault | undefined {
  if (found.items.length !== model.items.length) return countMismatch(op, found, model.items.length, model);
  return firstFault(found.items, (item, at) => {
    const partner = known(model.items[at]);
    return agree(partner.type, item.type) ? undefined : typeMismatch(op, item, partner);
  });
}

const countIn = (count: number, { noun, region }: Group): string =>
  counted(count, noun) + (region ? ` in ${region}` : "");

export function countMismatch(op: HloOp, found: Group, wanted: number, model?: Group): Fault {
  const reason = model ? ` for ${countIn(model.items.length, model)}` : "";
  return {
    message: `${op.name} has ${countIn(found.items.length, found)}, but needs ${wanted}${reason}`,
    help: `give it ${countIn(wanted, found)}`,
  };
}

export function typeMismatch(op: HloOp, odd: Item, model: Item): Fault {
  return {
    message: `${odd.name} of ${op.name} is ${showType(odd.type)}, but ${model.name} is ${showType(model.type)}`,
    at: odd.place,
    label: `is ${showType(odd.type)}`,
    against: [model],
    help: `make ${odd.name} ${showType(model.type)}`,
  };
}

export const isScalar = ({ type }: Item): boolean => isShaped(type) && compatibleShapes(shapeOf(type), []);
