// The operands and attributes of an op, by the names that StableHLO's specification uses.
import { dialectFields } from "../../../ast/attribute-queries.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";

function valuesInSlot(op: OpView, slot: string): readonly Part[] {
  if (slot === "results") return op.results;
  if (slot !== "data") return op.values(slot);
  return op.attribute("has_dynamic_root").exists ? op.operands.slice(0, -1) : op.operands;
}

/**
 * The values of these operand slots. The definitions leave most results unnamed, so `results` stands for all of them.
 * `data` stands for the operands of a collective without its dynamic root.
 */
export const valuesIn = (op: OpView, ...slots: readonly string[]): Part[] =>
  slots.flatMap((slot) => valuesInSlot(op, slot));

export const firstIn = (op: OpView, slot: string): Part => (slot === "results" ? op.result() : op.operand(slot));

/** The numbers of these attributes or dimension numbers, joined. One that is left out is empty. */
export function numbersOf(op: OpView, ...names: readonly string[]): readonly number[] | undefined {
  const lists = names.map((name) => op.attribute(name).numbersOr([]));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

/** A number that is left out is 0. */
export const numberOf = (op: OpView, name: string): number | undefined => op.attribute(name).numbersOr([0])?.[0];

export const enumIs =
  (name: string, ...cases: string[]) =>
  (op: OpView): boolean =>
    cases.includes(op.attribute(name).enumCase ?? "");

/** A field of a dialect attribute, as text. */
export const fieldOf = ({ attribute }: Part, field: string): string | undefined => dialectFields(attribute)?.get(field);

/** StableHLO's axes never count from the end, so the size along a negative one is not known. */
export const sizeAlong = ({ shape }: Part, axis: number | undefined): number =>
  (axis === undefined ? undefined : shape?.[axis]) ?? DYNAMIC;
