// Which of two values should change, where their element types must agree.
import { fitsExactly } from "../../analysis/conversion-loss.ts";
import { realPartOf, sameType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { Part } from "../../dialects/part.ts";

function widensTo(from: Type, to: Type): boolean {
  if (from.kind !== "integer" || to.kind !== "integer") return to.kind === "float" && fitsExactly(from, to);
  return from.signedness === to.signedness && from.width < to.width;
}

const holds = (parts: readonly Part[], type: Type): boolean =>
  parts.some(
    ({ element }) => element !== undefined && (sameType(element, type) || sameType(realPartOf(element), type)),
  );

/**
 * Whether the first of some values is the one to convert, and not the `other` that differs from it. The result's type
 * decides between two operands. Where it has neither's, as in a comparison, the narrower one is widened, which loses nothing.
 */
export function blamesFirst([first, ...rest]: readonly Part[], other: Part): boolean {
  if (!first?.element || !other.element || first.place.role !== "operand" || other.place.role !== "operand")
    return false;
  const { results } = first.op;
  if (holds(rest, first.element) || holds(results, first.element)) return false;
  return holds(results, other.element) || widensTo(first.element, other.element);
}
