// Functions that frameworks spell out in several ops.
import { writtenValues } from "../constants.ts";
import { isAny } from "./search.ts";
import type { Term } from "./term.ts";

/** Whether a term divides data by its own sum, as a softmax does. */
export function isShare({ operator, inputs: [part, total] }: Term): boolean {
  if (operator !== "divide" || !part || total?.core.operator !== "sum" || part.range.least < 0) return false;
  const isAsFine = part.format && (total.core.format?.fractionBits ?? 0) >= part.format.fractionBits;
  return Boolean(isAsFine) && total.core.inputs[0]?.core === part && !total.core.op.attributes.has("window_dimensions");
}

/** JAX spells a sigmoid as `1 / (1 + exp(-x))`. */
export function isSigmoid({ operator, inputs }: Term): boolean {
  if (operator !== "divide" && operator !== "reciprocal") return operator === "sigmoid";
  const divisor = inputs.at(-1);
  if (divisor?.operator !== "add" || (operator === "divide" && inputs[0]?.constant !== 1)) return false;
  return divisor.inputs.some((input) => input.constant === 1) && divisor.inputs.some(isAny("exp"));
}

/** Whether a term is a constant NaN, such as JAX's look-ups select for an index that is out of bounds. */
export const isNotANumber = ({ core, constant }: Term): boolean =>
  constant === undefined &&
  core.operator === "constant" &&
  writtenValues(core.op.attributes.get("value"))?.every(Number.isNaN) === true;
