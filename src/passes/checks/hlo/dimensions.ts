// Checks on the attributes that list dimensions or sizes.
import { firstRepeated, showNumbers } from "../../../ast/sizes.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { axisExists, fromStart } from "../axis.ts";
import { firstFinding, when } from "../combine.ts";
import { hasLength, namesEachAxisOnce, noneBelow } from "../numbers.ts";
import { unmet } from "../requirement.ts";
import { firstIn, numbersOf, sizeAlong } from "./inputs.ts";
import { equal, type Quantity, sizeOf } from "./quantities.ts";

/** The attribute names axes of the first value of the slot. */
export const axesOf =
  (name: string, slot: string, range = fromStart): Check =>
  (op) =>
    axisExists(op.attribute(name), firstIn(op, slot).rank, range);

export const atLeast =
  (name: string, least: number): Check =>
  (op) =>
    noneBelow(op.attribute(name), least);

/** No axis stands twice in these attributes together. */
export const distinct =
  (...names: string[]): Check =>
  (op) => {
    const twice = firstRepeated(numbersOf(op, ...names) ?? []);
    if (twice === undefined) return undefined;
    const [first, second] = names.map((name) => op.attribute(name)).filter(({ numbers }) => numbers?.includes(twice));
    if (!first || !second) return first && namesEachAxisOnce(first);
    return unmet(second, `must share no axis with ${first.name}`, "name each axis once", `names ${twice} too`);
  };

export const sorted =
  (name: string): Check =>
  (op) => {
    const numbers = numbersOf(op, name) ?? [];
    const ascending = numbers.toSorted((a, b) => a - b);
    if (numbers.every((each, at) => each === ascending[at])) return undefined;
    return unmet(op.attribute(name), "must be sorted", `write ${showNumbers(ascending)}`, `is ${showNumbers(numbers)}`);
  };

export const lengthIs =
  (name: string, wanted: Quantity): Check =>
  (op) =>
    hasLength(op.attribute(name), wanted.of(op), wanted.text, numbersOf(op, name)?.length);

/** For an attribute where an empty list means the default. */
export const emptyOrLength = (name: string, wanted: Quantity): Check =>
  when((op) => numbersOf(op, name)?.length, lengthIs(name, wanted));

export const padsEachDimension =
  (dimensions: Quantity): Check =>
  (op) => {
    const padding = op.attribute("padding");
    const [{ shape }, rows] = [padding, dimensions.of(op)];
    if (!shape || rows === undefined) return undefined;
    if (shape.length === 2 && shape[1] === 2 && (shape[0] === 0 || shape[0] === rows)) return undefined;
    const help = "give a low and a high amount for each dimension of the window";
    return unmet(padding, `must have the shape [${rows}, 2]`, help, `has ${showNumbers(shape)}`);
  };

/** The dimensions that two attributes pair up have the same sizes in their tensors. */
export const pairedSizes =
  (slot: string, name: string, otherSlot: string, otherName: string): Check =>
  (op) => {
    const partners = numbersOf(op, otherName);
    return firstFinding(numbersOf(op, name), (axis, at) => {
      const partner = partners?.[at];
      return partner === undefined ? undefined : equal(sizeOf(slot, axis), sizeOf(otherSlot, partner))(op);
    });
  };

/** Each number of the list is a size or an end within the matching dimension of the tensor. */
const fitsWithin = (list: Part, tensor: Part): Finding | undefined =>
  firstFinding(list.numbers?.slice(0, tensor.rank ?? 0), (each, axis) => {
    const size = sizeAlong(tensor, axis);
    if (each >= 0 && (size === DYNAMIC || each <= size)) return undefined;
    const help = `use a value from 0 to the size of dimension ${axis}`;
    return unmet(list, `must fit within ${tensor.described}`, help, `holds ${each} for dimension ${axis}`);
  });

export const fitsOperand =
  (name: string): Check =>
  (op) =>
    fitsWithin(op.part(name), op.operand("operand"));
