import { dimensionText } from "../../../../ast/make-type.ts";
import { compatibleSizes, shapeOf } from "../../../../ast/type-queries.ts";
import { DYNAMIC } from "../../../../ast/types.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { firstFault } from "../../../first-fault.ts";
import { firstRepeated, showNumbers } from "../../sizes.ts";
import { type HloOp, known } from "../hlo-op.ts";
import type { Check, Fault } from "../hlo-rule.ts";

/** A number that a constraint speaks of, and the words for it. */
export type Quantity = (op: HloOp) => { readonly value: number; readonly text: string };

export const quantity =
  (text: string, value: (op: HloOp) => number): Quantity =>
  (op) => ({ text, value: value(op) });

export const rankOf =
  (slot: string): Quantity =>
  (op) => {
    const { name, shape } = op.item(slot);
    return { text: `the rank of ${name}`, value: shape.length };
  };

export const lengthOf = (...names: string[]): Quantity =>
  quantity(`the length of ${names.join(" plus ")}`, (op) => names.flatMap((name) => op.numbers(name)).length);

export const countOf = (slot: string): Quantity => quantity(`the number of ${slot}`, (op) => op.items(slot).length);

export const numberIn = (name: string): Quantity => quantity(name, (op) => op.number(name));

/** The size of a value along the dimension that an attribute names, or along one counted from the end. */
export const sizeOf =
  (slot: string, dimension: string | number): Quantity =>
  (op) => {
    const item = op.item(slot);
    const axis =
      typeof dimension === "string" ? op.number(dimension) : dimension < 0 ? item.shape.length + dimension : dimension;
    return { text: `dimension ${axis} of ${item.name}`, value: item.size(axis) };
  };

export function attributeFault(op: HloOp, name: string, complaint: string, help: string): Fault {
  return { message: `${name} of ${op.name} ${complaint}`, at: op.placeOf(name), help };
}

/** Each number of the attribute lies from `lowest` up to, but not including, the limit. */
export const inRange =
  (name: string, limit: Quantity, lowest: (limit: number) => number = () => 0): Check =>
  (op) => {
    const { value, text } = limit(op);
    const odd = op.numbers(name).find((each) => each < lowest(value) || each >= value);
    if (odd === undefined) return undefined;
    const help =
      value > 0 ? `name a dimension from ${lowest(value)} to ${value - 1}` : "a scalar has no dimensions to name";
    return attributeFault(op, name, `names dimension ${odd}, but ${text} is ${value}`, help);
  };

export const atLeast =
  (name: string, lowest: number): Check =>
  (op) => {
    const odd = op.numbers(name).find((each) => each < lowest);
    if (odd === undefined) return undefined;
    return attributeFault(op, name, `holds ${odd}, but must be at least ${lowest}`, `use values of ${lowest} or more`);
  };

/** No number stands twice in these attributes together. */
export const distinct =
  (...names: [string, ...string[]]): Check =>
  (op) => {
    const twice = firstRepeated(names.flatMap((name) => op.numbers(name)));
    if (twice === undefined) return undefined;
    const holders = names.filter((name) => op.numbers(name).includes(twice));
    return {
      message: `${op.name} names dimension ${twice} twice, in ${holders.join(" and ")}`,
      at: op.placeOf(known(holders.at(-1))),
      help: "name each dimension once",
    };
  };

export const sorted =
  (name: string): Check =>
  (op) => {
    const numbers = op.numbers(name);
    const ascending = numbers.toSorted((a, b) => a - b);
    if (numbers.every((each, at) => each === ascending[at])) return undefined;
    return attributeFault(
      op,
      name,
      `is ${showNumbers(numbers)}, but must be sorted`,
      `write ${showNumbers(ascending)}`,
    );
  };

export const hasLength =
  (name: string, wanted: Quantity): Check =>
  (op) => {
    const { value, text } = wanted(op);
    const { length } = op.numbers(name);
    if (compatibleSizes(length, value)) return undefined;
    const complaint = `has ${counted(length, "entry", "entries")}, but ${text} is ${value}`;
    return attributeFault(op, name, complaint, `give it ${counted(value, "entry", "entries")}`);
  };

/** For an attribute of which an empty list means the default. */
export const emptyOrLength =
  (name: string, wanted: Quantity): Check =>
  (op) =>
    op.numbers(name).length === 0 ? undefined : hasLength(name, wanted)(op);

/** A low and a high amount for each dimension of the window. */
export const padding =
  (wanted: Quantity): Check =>
  (op) => {
    const attribute = op.attribute("padding");
    if (attribute?.kind !== "elements") return undefined;
    const shape = known(shapeOf(attribute.type));
    const { value } = wanted(op);
    if (shape.length === 2 && shape[1] === 2 && (shape[0] === 0 || shape[0] === value)) return undefined;
    const complaint = `has shape ${showNumbers(shape)}, but must have ${showNumbers([value, 2])}`;
    return attributeFault(op, "padding", complaint, "give a low and a high amount for each dimension of the window");
  };

/** A relation between two quantities, which a dynamic size always meets. */
const related =
  (verb: string, holds: (a: number, b: number) => boolean) =>
  (left: Quantity, right: Quantity | number): Check =>
  (op) => {
    const a = left(op);
    const b = typeof right === "number" ? { value: right, text: undefined } : right(op);
    if (a.value === DYNAMIC || b.value === DYNAMIC || holds(a.value, b.value)) return undefined;
    const wanted = b.text ? `${b.text}, ${dimensionText(b.value)}` : b.value;
    return {
      message: `in ${op.name}, ${a.text} is ${a.value}, but must be ${verb} ${wanted}`,
      help: `make ${a.text} ${verb} ${b.value}`,
    };
  };

export const equal = related("equal to", (a, b) => a === b);
export const noLess = related("at least", (a, b) => a >= b);
export const noMore = related("at most", (a, b) => a <= b);
export const multipleOf = related("a multiple of", (a, b) => b === 0 || a % b === 0);

/** The dimensions that two attributes pair up have the same sizes in their tensors. */
export const pairedSizes =
  (slot: string, name: string, otherSlot: string, otherName: string): Check =>
  (op) =>
    firstFault(op.numbers(name), (axis, at) =>
      equal(sizeOf(slot, axis), sizeOf(otherSlot, known(op.numbers(otherName)[at])))(op),
    );

/** Each number is a size or an end that fits in the matching dimension of a tensor. */
export function fitsFault(op: HloOp, name: string, numbers: readonly number[], slot: string): Fault | undefined {
  const item = op.item(slot);
  return firstFault(numbers, (each, axis) => {
    const size = item.size(axis);
    if (each >= 0 && (size === DYNAMIC || each <= size)) return undefined;
    const complaint = `holds ${each} for dimension ${axis}, where ${item.name} has size ${dimensionText(size)}`;
    return attributeFault(op, name, complaint, `use a value from 0 to the size of dimension ${axis}`);
  });
}

export const fits =
  (name: string, slot: string): Check =>
  (op) =>
    fitsFault(op, name, op.numbers(name), slot);
