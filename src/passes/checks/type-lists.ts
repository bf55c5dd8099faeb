// Lists of types that must pair up, such as the operands of a call and the arguments of its callee.

import { typeCauseOf } from "../../analysis/type-origin.ts";
import { entryBlock, signatureOf, symbolName, typesOf } from "../../ast/navigation.ts";
import type { Block, Operation } from "../../ast/operation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import {
  compatibleShapes,
  dataTypeOf,
  elementOf,
  isShaped,
  shapeOf,
  showType,
  showTypes,
} from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { Part } from "../../dialects/part.ts";
import type { Finding, Place, RelatedPlace } from "../finding.ts";
import { firstFinding } from "./combine.ts";

export interface TypeList {
  /** What has the list, as a message names it. */
  readonly owner: string;
  readonly noun: string;
  readonly types: readonly Type[];
  /** The place of the whole list. It also stands for an item that is not in `places`. */
  readonly at: Place;
  readonly places?: readonly Place[];
}

/** What a function or a region takes, and what it gives back. Either is missing where it could not be read. */
export interface Callable {
  readonly takes?: TypeList;
  readonly gives?: TypeList;
}

const typeList = (at: Place, owner: string, noun: string, places: readonly (Place & { type: Type })[]): TypeList => ({
  owner,
  noun,
  types: typesOf(places),
  at,
  places,
});

/** The operands from `start` up to `end`. A slice is numbered from 0, so its items are called inputs. */
export function operandList(op: OpView, start = 0, end?: number): TypeList {
  const parts = op.operands.slice(start, end);
  return typeList(op, op.name, parts.length === op.operands.length ? "operand" : "input", parts);
}

/** Some of an op's operands, results or region arguments, each of which a message calls a `noun`. */
export const partList = (op: OpView, noun: string, parts: readonly Part[]): TypeList =>
  typeList(op, op.name, noun, parts);

/** The results before `end`. Without the rest, which are control tokens, they are called outputs. */
export const resultList = (op: OpView, end?: number): TypeList =>
  typeList(op, op.name, end === undefined ? "result" : "output", op.results.slice(0, end));

export const argumentList = (op: OpView, block: Block, owner: string): TypeList =>
  typeList(op, owner, "argument", block.args);

/** `role` is the attribute that names the function. */
export function functionLists(func: Operation | undefined, role?: string): Callable {
  const signature = func && signatureOf(func);
  if (!func || !signature) return {};
  const owner = `${role ? `\`${role}\` ` : ""}@${symbolName(func) ?? ""}`;
  return {
    takes: { owner, noun: "argument", types: signature.inputs, at: func, places: entryBlock(func)?.args },
    gives: { owner, noun: "result", types: signature.results, at: func },
  };
}

/** The region gives something only if it ends in an op named `terminatorName`. */
export function regionLists(op: OpView, index: number, owner: string, terminatorName: string): Callable {
  const { args, terminator, returned } = op.region(index);
  return {
    takes: args && typeList(op, owner, "argument", args),
    gives:
      returned && terminator?.name === terminatorName ? typeList(terminator, owner, "result", returned) : undefined,
  };
}

/** Puts the caret on the first of the places that is on `op` itself. The other becomes a related place. */
function findingOn(op: OpView, lists: readonly TypeList[], places: readonly RelatedPlace[], text: string): Finding {
  const own = places.find(({ at }) =>
    at instanceof Part ? at.op === op && !("region" in at.place) : at === op || at === op.node,
  );
  const message = lists.some(({ owner }) => owner === op.name) ? text : `in ${op.name}, ${text}`;
  return { at: own?.at ?? op, label: own?.message, message, related: places.filter((place) => place !== own) };
}

const LONGEST_LIST_SHOWN = 12;

export function lengthMismatch(op: OpView, a: TypeList | undefined, b: TypeList | undefined): Finding | undefined {
  if (!a || !b || a.types.length === b.types.length) return undefined;
  const has = ({ types, noun }: TypeList) => `has ${counted(types.length, noun)}`;
  const places = [a, b].map((list) => ({ at: list.at, message: has(list) }));
  const help = `match each ${a.noun} of ${a.owner} with one ${b.noun} of ${b.owner}`;
  const isShort = Math.max(a.types.length, b.types.length) <= LONGEST_LIST_SHOWN;
  const notes = isShort ? [[a, b].map(({ noun, types }) => `${noun}s ${showTypes(types)}`).join(" against ")] : [];
  const text = `${a.owner} ${has(a)}, but ${a.owner === b.owner ? "it" : b.owner} ${has(b)}`;
  return { ...findingOn(op, [a, b], places, text), notes, help };
}

/** Whether two types may pair up. A check that is given none wants them identical. */
export type Agreement = (a: Type, b: Type) => boolean;

/** The value at a place that passes one on, and where a cast could therefore go. */
const passedValue = (at: Place | undefined) =>
  at instanceof Part && (at.place.role === "operand" || at.place.role === "returned") ? at.value : undefined;

/** Compares the item of `a` at `index` with the item of `b` at `otherIndex`. */
export function itemMismatch(
  op: OpView,
  [a, index]: readonly [TypeList, number],
  [b, otherIndex]: readonly [TypeList, number],
  compatible?: Agreement,
): Finding | undefined {
  const [type, other] = [a.types[index], b.types[otherIndex]];
  if (!type || !other || !typesDiffer(type, other) || compatible?.(type, other)) return undefined;
  const [at, otherAt] = [a.places?.[index] ?? a.at, b.places?.[otherIndex] ?? b.at];
  const places = [
    { at, message: `${a.noun} #${index} is ${showType(type)}` },
    { at: otherAt, message: `${b.noun} #${otherIndex} is ${showType(other)}` },
  ];
  const text = `${a.noun} #${index} of ${a.owner} is ${showType(type)}, but ${b.noun} #${otherIndex} of ${b.owner} is ${showType(other)}`;
  const convertible = [type, other].every(
    (each) => each.kind === "tensor" && dataTypeOf({ type: each })?.kind !== "tf",
  );
  const needsCast = convertible && dataTypeOf({ type })?.text !== dataTypeOf({ type: other })?.text;
  const target = passedValue(at) ? ` to ${showType(elementOf(other))}` : "";
  const cast = `, or convert the value${target}${/^tf[._]/.test(op.name) ? " with tf.Cast" : ""}`;
  const onlyShapes = !compatible && !typesDiffer(elementOf(type), elementOf(other));
  return {
    ...findingOn(op, [a, b], places, text),
    notes: onlyShapes ? ["the types must be identical: a dynamic size does not match a static one"] : [],
    help: `give both the same type${needsCast ? cast : ""}`,
    cause: needsCast ? typeCauseOf(passedValue(at) ?? passedValue(otherAt)) : undefined,
  };
}

/** The first way in which two lists fail to pair up. */
export function listMismatch(
  op: OpView,
  a: TypeList | undefined,
  b: TypeList | undefined,
  compatible?: Agreement,
): Finding | undefined {
  if (!a || !b) return undefined;
  return lengthMismatch(op, a, b) ?? firstFinding(a.types, (_, at) => itemMismatch(op, [a, at], [b, at], compatible));
}

export const identical: Agreement = (a, b) => !typesDiffer(a, b);

/** Both types are scalars, or have shapes that could be equal at run time. */
export const alikeInShape: Agreement = (a, b) =>
  isShaped(a) === isShaped(b) && compatibleShapes(shapeOf(a), shapeOf(b));
