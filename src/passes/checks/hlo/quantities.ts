// The ranks, sizes and lengths that constraints compare.
import { DYNAMIC } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Finding } from "../../finding.ts";
import { firstIn, numberOf, numbersOf, sizeAlong, valuesIn } from "./inputs.ts";

export interface Quantity {
  /** As a message calls it. */
  readonly text: string;
  of(op: OpView): number | undefined;
}

const slotText = (slot: string) => (slot === "results" ? "the result" : `\`${slot}\``);

export const rankOf = (slot: string): Quantity => ({
  text: `the rank of ${slotText(slot)}`,
  of: (op) => firstIn(op, slot).rank,
});

export const lengthOf = (...names: string[]): Quantity => ({
  text: `the length of ${names.map(slotText).join(" plus ")}`,
  of: (op) => numbersOf(op, ...names)?.length,
});

export const countOf = (slot: string): Quantity => ({
  text: `the number of \`${slot}\``,
  of: (op) => valuesIn(op, slot).length,
});

export const numberIn = (name: string): Quantity => ({ text: `\`${name}\``, of: (op) => numberOf(op, name) });

/** The size along the axis that an attribute names, or along a fixed axis, where a negative one counts from the end. */
export const sizeOf = (slot: string, axis: string | number): Quantity => ({
  text: `the size of ${slotText(slot)} along ${typeof axis === "string" ? `\`${axis}\`` : `dimension ${axis}`}`,
  of(op) {
    const part = firstIn(op, slot);
    const size = typeof axis === "string" ? sizeAlong(part, numberOf(op, axis)) : part.size(axis);
    return size === DYNAMIC ? undefined : size;
  },
});

const relation =
  (words: string, holds: (found: number, wanted: number) => boolean) =>
  (left: Quantity, right: Quantity | number) =>
  (op: OpView): Finding | undefined => {
    const [found, wanted] = [left.of(op), typeof right === "number" ? right : right.of(op)];
    if (found === undefined || wanted === undefined || holds(found, wanted)) return undefined;
    const source = typeof right === "number" ? "" : `${right.text}, `;
    return {
      message: `in ${op.name}, ${left.text} is ${found}, but must be ${words} ${source}${wanted}`,
      help: `make ${left.text} ${words} ${wanted}`,
    };
  };

export const equal = relation("equal to", (found, wanted) => found === wanted);
export const noLess = relation("at least", (found, wanted) => found >= wanted);
export const noMore = relation("at most", (found, wanted) => found <= wanted);
export const multipleOf = relation("a multiple of", (found, wanted) => wanted === 0 || found % wanted === 0);
