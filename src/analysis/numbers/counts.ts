// How many numbers go into each result of a reduction or a product.
import { asBoolean, asNumbers, asString } from "../../ast/attribute-queries.ts";
import type { DialectAttribute } from "../../ast/attributes.ts";
import { product } from "../../ast/numbers.ts";
import type { Operation } from "../../ast/operation.ts";
import { elementCount, shapeOf } from "../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import { readDimensionNumbers } from "../../dialects/dimension-numbers.ts";
import { refineShape } from "../../dialects/shapes.ts";
import { writtenValues } from "../constants.ts";
import type { Term } from "./term.ts";

/** At least `count`, and more where a dimension is `dynamic`. */
export interface Summands {
  readonly count: number;
  readonly dynamic: boolean;
}

const exactly = (count: number): Summands => ({ count, dynamic: false });

/** The shape of the first input. A copy on the way may have a more or a less precise type than the original. */
export const inputShapeOf = ({ op, inputs }: Term): Shape | undefined =>
  refineShape(shapeOf(op.operands[0]?.type), shapeOf(inputs[0]?.value?.type));

/** A negative axis counts from the back. */
export const namesAxis = (axes: readonly number[], axis: number, { length }: Shape): boolean =>
  axes.includes(axis) || axes.includes(axis - length);

function along(shape: Shape | undefined, axes: readonly number[] | undefined): Summands | undefined {
  const sizes = axes && shape?.filter((_, axis) => namesAxis(axes, axis, shape));
  return sizes && { count: product(sizes.filter((size) => size !== DYNAMIC)), dynamic: sizes.includes(DYNAMIC) };
}

const dimensionNumbers = memoize((attribute: DialectAttribute) => readDimensionNumbers(attribute));

/** The axes of a product's first input that it sums over. */
export function contractedAxesOf({ attributes }: Operation): readonly number[] | undefined {
  const numbers = attributes.get("dot_dimension_numbers");
  if (numbers) {
    const fields = numbers.kind === "dialect" ? dimensionNumbers(numbers) : undefined;
    return fields && (fields.get("lhs_contracting_dimensions") ?? []);
  }
  const equation = asString(attributes.get("equation") ?? attributes.get("einsum_config"));
  if (equation === undefined) {
    if (attributes.has("dimension_numbers")) return undefined;
    return [asBoolean(attributes.get("transpose_a") ?? attributes.get("adj_x")) ? -2 : -1];
  }
  const [, left, right = "", result = ""] = /^(\w+),(\w+)->(\w*)$/.exec(equation) ?? [];
  if (!left || [...right].some((label) => !left.includes(label) && !result.includes(label))) return undefined;
  return [...left].flatMap((label, axis) => (result.includes(label) ? [] : axis));
}

function reducedAxes({ op, inputs: [, axes] }: Term): readonly number[] | undefined {
  if (op.regions.length > 0) return asNumbers(op.attributes.get("dimensions"));
  return axes?.core.operator === "constant" ? writtenValues(axes.core.op.attributes.get("value")) : undefined;
}

export function summandsOf(term: Term): Summands | undefined {
  const { operator, op } = term;
  const shape = inputShapeOf(term);
  if (operator === "dot") return along(shape, contractedAxesOf(op));
  const window = asNumbers(op.attributes.get("window_dimensions"));
  if (window) return exactly(product(window));
  if (operator === "runningSum") return along(shape, shape?.length === 1 ? [0] : reducedAxes(term));
  const [before, after] = [elementCount(op.operands[0]?.type), term.count];
  return before && after ? exactly(Math.floor(before / after)) : along(shape, reducedAxes(term));
}

/** Undefined unless the number is known exactly. */
export function summandCount(term: Term): number | undefined {
  const summands = summandsOf(term);
  return summands?.dynamic ? undefined : summands?.count;
}
