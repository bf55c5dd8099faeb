// TensorFlow's notions of "the same type", from tensorflow/core/ir/types/dialect.cc. An unknown type matches any.
import { shapedType, tfType } from "../ast/make-type.ts";
import { compatibleShapes, elementOf, isShaped, sameType, withoutRef } from "../ast/type-queries.ts";
import type { TfType, Type } from "../ast/types.ts";
import { broadcastShapes, refineShape } from "./shapes.ts";

const takesSubtypes = (type: Type): type is TfType =>
  type.kind === "tf" && (type.name === "resource" || type.name === "variant");

function mapElement(type: Type, change: (element: Type) => Type): Type {
  const element = change(elementOf(type));
  if (element === elementOf(type)) return type;
  return isShaped(type) ? shapedType(type.kind, type.shape, element) : element;
}

export const dropRefAndSubtypes = (type: Type): Type =>
  mapElement(type, (element) => (takesSubtypes(element) ? tfType(element.name) : withoutRef(element)));

function castCompatibleElement(a: Type, b: Type): Type | undefined {
  if (!takesSubtypes(a) || !takesSubtypes(b) || a.name !== b.name) return undefined;
  // A variant's subtypes are only a hint.
  if (a.name === "variant" || b.subtypes.length === 0) return a;
  if (a.subtypes.length === 0) return b;
  if (a.subtypes.length !== b.subtypes.length) return undefined;
  const subtypes = a.subtypes.map((subtype, at) => castCompatibleType(subtype, b.subtypes[at] ?? subtype));
  return subtypes.every((each) => each !== undefined) ? tfType(a.name, subtypes) : undefined;
}

/** The most refined type that both could have at run time, if there is one. With `refInA`, `a` may be a ref of it. */
export function castCompatibleType(a: Type, b: Type, refInA = false): Type | undefined {
  if (a.kind === "unknown" || sameType(a, b)) return b;
  if (b.kind === "unknown") return a;
  if (a.kind !== "tensor" || b.kind !== "tensor") {
    const resolved = refInA ? withoutRef(a) : a;
    return sameType(resolved, b) ? b : castCompatibleElement(resolved, b);
  }
  const element = castCompatibleType(a.element, b.element, refInA);
  if (!element || !compatibleShapes(a.shape, b.shape)) return undefined;
  return shapedType("tensor", refineShape(a.shape, b.shape), element);
}

/** Upstream's `AreCastCompatible` for two types, and its `HasCompatibleElementTypes`, which compares shapes too. */
export const castCompatible = (a: Type, b: Type, refInA = false): boolean =>
  castCompatibleType(a, b, refInA) !== undefined;

/** Whether the element types are equal, ignoring refs, and the shapes broadcast. */
export function broadcastCompatible(a: Type, b: Type): boolean {
  if (a.kind === "unknown" || b.kind === "unknown") return true;
  if (a.kind !== "tensor" || b.kind !== "tensor") return sameType(withoutRef(a), withoutRef(b));
  const [left, right] = [withoutRef(a.element), withoutRef(b.element)];
  if (!sameType(left, right) && left.kind !== "unknown" && right.kind !== "unknown") {
    if (!takesSubtypes(left) || !takesSubtypes(right)) return false;
    if (!left.subtypes.every((subtype, at) => broadcastCompatible(subtype, right.subtypes[at] ?? subtype)))
      return false;
  }
  return !a.shape || !b.shape || broadcastShapes(a.shape, b.shape) !== undefined;
}
