// Lists of types that must pair up, such as the operands of a call and the arguments of its callee.
import { typeCauseOf } from "../analysis/type-origin.ts";
import { entryBlock, signatureOf, symbolName, terminatorOf, typesOf } from "../ast/navigation.ts";
import type { Block, Operation, Value } from "../ast/operation.ts";
import { typesDiffer } from "../ast/type-difference.ts";
import { dataTypeOf, elementOf, showType, showTypes } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { counted } from "../diagnostics/wording.ts";
import { firstFault } from "./first-fault.ts";
import type { Finding, Place, Remark } from "./rule.ts";

export interface TypeList {
  /** What has the list, as a message names it. */
  readonly owner: string;
  readonly noun: string;
  readonly types: readonly Type[];
  /** The values that have the types, where they are operands. */
  readonly values?: readonly Value[];
  /** The place of one item, or without an index, of the whole list. */
  placeOf(index?: number): Place;
}

/** The operands from `start` up to `end`. Those of a part are called inputs, since their numbers differ. */
export function operandList(op: Operation, start = 0, end = op.operands.length): TypeList {
  const values = op.operands.slice(start, end);
  return {
    owner: op.name,
    noun: values.length === op.operands.length ? "operand" : "input",
    types: typesOf(values),
    values,
    placeOf: (index) => (index === undefined ? { op } : { op, part: { operand: start + index } }),
  };
}

export const resultList = (op: Operation, end = op.results.length): TypeList => ({
  owner: op.name,
  noun: "result",
  types: typesOf(op.results.slice(0, end)),
  placeOf: (index) => (index === undefined ? { op } : { op, part: { result: index } }),
});

function argumentPlace(op: Operation, block: Block | undefined, index = -1): Place {
  const value = block?.args[index];
  return value ? { value } : { op };
}

/** The arguments of a block. `op` stands for the whole list. */
export const argumentList = (op: Operation, block: Block, owner: string): TypeList => ({
  owner,
  noun: "argument",
  types: typesOf(block.args),
  placeOf: (index) => argumentPlace(op, block, index),
});

/** What a function or a region takes, and what it gives back. Either is undefined where it could not be read. */
export interface Callable {
  readonly takes: TypeList | undefined;
  readonly gives: TypeList | undefined;
}

/** `role` is the attribute that names the function. */
export function functionLists(func: Operation | undefined, role?: string): Callable {
  const signature = func && signatureOf(func);
  if (!func || !signature) return { takes: undefined, gives: undefined };
  const owner = `${role ? `\`${role}\` ` : ""}@${symbolName(func) ?? ""}`;
  const placeOf = (index?: number) => argumentPlace(func, entryBlock(func), index);
  return {
    takes: { owner, noun: "argument", types: signature.inputs, placeOf },
    gives: { owner, noun: "result", types: signature.results, placeOf: () => ({ op: func }) },
  };
}

export function regionLists(op: Operation, region: number, owner: string, terminatorName: string): Callable {
  const [block, last] = [entryBlock(op, region), terminatorOf(op, region)];
  return {
    takes: block && argumentList(op, block, owner),
    gives: last?.name === terminatorName ? { ...operandList(last), owner, noun: "result" } : undefined,
  };
}

/** A finding on `op`, with the caret on the first remark that is about a part of it. */
function findingOn(op: Operation, lists: readonly TypeList[], remarks: readonly Remark[], text: string): Finding {
  const own = remarks.find((remark) => "op" in remark && remark.op === op);
  const message = lists.some(({ owner }) => owner === op.name) ? text : `in ${op.name}, ${text}`;
  return { ...(own ?? { op }), label: own?.message, message, related: remarks.filter((remark) => remark !== own) };
}

const LONGEST_LIST_SHOWN = 12;

export function lengthMismatch(op: Operation, a: TypeList | undefined, b: TypeList | undefined): Finding | undefined {
  if (!a || !b || a.types.length === b.types.length) return undefined;
  const has = ({ types, noun }: TypeList) => `has ${counted(types.length, noun)}`;
  const remarks = [a, b].map((list) => ({ ...list.placeOf(), message: has(list) }));
  const help = `match each ${a.noun} of ${a.owner} with one ${b.noun} of ${b.owner}`;
  const isShort = Math.max(a.types.length, b.types.length) <= LONGEST_LIST_SHOWN;
  const notes = isShort ? [[a, b].map(({ noun, types }) => `${noun}s ${showTypes(types)}`).join(" against ")] : [];
  const text = `${a.owner} ${has(a)}, but ${a.owner === b.owner ? "it" : b.owner} ${has(b)}`;
  return { ...findingOn(op, [a, b], remarks, text), notes, help };
}

/** Whether two different types may still pair up. Without it they must be identical. */
type Compatible = (a: Type, b: Type) => boolean;

/** Compares the item of `a` at `index` with the item of `b` at `otherIndex`. */
export function itemMismatch(
  op: Operation,
  [a, index]: readonly [TypeList, number],
  [b, otherIndex]: readonly [TypeList, number],
  compatible?: Compatible,
): Finding | undefined {
  const [type, other] = [a.types[index], b.types[otherIndex]];
  if (!type || !other || !typesDiffer(type, other) || compatible?.(type, other)) return undefined;
  const remarks = [
    { ...a.placeOf(index), message: `${a.noun} #${index} is ${showType(type)}` },
    { ...b.placeOf(otherIndex), message: `${b.noun} #${otherIndex} is ${showType(other)}` },
  ];
  const text = `${a.noun} #${index} of ${a.owner} is ${showType(type)}, but ${b.noun} #${otherIndex} of ${b.owner} is ${showType(other)}`;
  const convertible = [type, other].every(
    (each) => each.kind === "tensor" && dataTypeOf({ type: each })?.kind !== "tf",
  );
  const needsCast = convertible && dataTypeOf({ type })?.text !== dataTypeOf({ type: other })?.text;
  const target = a.values ? ` to ${showType(elementOf(other))}` : "";
  const cast = `, or convert the value${target}${/^tf[._]/.test(op.name) ? " with tf.Cast" : ""}`;
  const onlyShapes = !compatible && !typesDiffer(elementOf(type), elementOf(other));
  return {
    ...findingOn(op, [a, b], remarks, text),
    notes: onlyShapes ? ["the types must be identical: a dynamic size does not match a static one"] : [],
    help: `give both the same type${needsCast ? cast : ""}`,
    cause: needsCast ? typeCauseOf(a.values?.[index] ?? b.values?.[otherIndex]) : undefined,
  };
}

/** The first way in which two lists fail to pair up. */
export function listMismatch(
  op: Operation,
  a: TypeList | undefined,
  b: TypeList | undefined,
  compatible?: Compatible,
): Finding | undefined {
  if (!a || !b) return undefined;
  return lengthMismatch(op, a, b) ?? firstFault(a.types, (_, at) => itemMismatch(op, [a, at], [b, at], compatible));
}
