import { findUser, isAny, isSameData, sourcesOf } from "./search.ts";
import type { Term } from "./term.ts";

/** What stands between data and its rounded copy: scaling, shifting, clamping and the rounding itself. */
const quantizes = isAny(
  ...(["move", "convert", "convertUnsigned", "requantize", "multiply", "divide", "add", "subtract"] as const),
  ...(["round", "floor", "ceil", "sign", "clamp", "maximum", "minimum"] as const),
  ...(["argmax", "oneHot", "compare", "gather"] as const),
);

/**
 * Whether the program takes the difference between a rounded value and what it was rounded from. Error feedback and
 * Kahan's sum keep that difference, and a straight-through estimator sends the gradient round it.
 */
export function isCompensated(rounded: Term): boolean {
  const originals = sourcesOf(rounded.inputs[0], quantizes).filter((term) => term.constant === undefined);
  const isOriginal = (term: Term | undefined) => originals.some((original) => isSameData(original, term));
  // The other spelling of the estimator is `x - stop_gradient(x) + rounded`.
  const isBypass = ({ operator, inputs: [a, b] }: Term) => operator === "subtract" && isSameData(a, b) && isOriginal(a);
  const compensates = ({ operator, inputs }: Term, used: Term) =>
    inputs.length === 2 &&
    inputs.some(
      (other) =>
        other !== used &&
        other.count === used.count &&
        (operator === "subtract" ? isOriginal(other) : operator === "add" && isBypass(other)),
    );
  return findUser(rounded, compensates, quantizes) !== undefined;
}
