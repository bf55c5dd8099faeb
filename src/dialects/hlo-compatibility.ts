// StableHLO's notions of "the same type", from stablehlo/dialect/Base.cpp. An unknown type matches any.
import { boundsOf } from "../ast/bounds.ts";
import { storageText } from "../ast/make-type.ts";
import { compatibleShapes, elementOf, isShaped, sameType } from "../ast/type-queries.ts";
import { DYNAMIC, type ShapedType, type Type } from "../ast/types.ts";

/** Quantized elements may differ in scales and zero points, and in nothing else. */
export function compatibleElementsForHlo(a: Type, b: Type): boolean {
  const [left, right] = [elementOf(a), elementOf(b)];
  if (left.kind === "unknown" || right.kind === "unknown" || sameType(left, right)) return true;
  return (
    left.kind === "quantized" &&
    right.kind === "quantized" &&
    (left.storage && storageText(left.storage)) === (right.storage && storageText(right.storage)) &&
    left.expressed?.text === right.expressed?.text &&
    (left.scheme === "per-axis") === (right.scheme === "per-axis")
  );
}

function withinBounds({ shape }: ShapedType, bounded: ShapedType): boolean {
  return !boundsOf(bounded)?.some((bound, axis) => bound >= 0 && bound < (shape?.[axis] ?? DYNAMIC));
}

export function compatibleForHlo(a: Type, b: Type): boolean {
  if (!compatibleElementsForHlo(a, b)) return false;
  return (
    !isShaped(a) || !isShaped(b) || (compatibleShapes(a.shape, b.shape) && withinBounds(a, b) && withinBounds(b, a))
  );
}
