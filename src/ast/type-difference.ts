import { boundsOf } from "./bounds.ts";
import { parametersDiffer } from "./type-parameters.ts";
import type { ShapedType, Type } from "./types.ts";

const sameShape = (a: readonly number[] | undefined, b: readonly number[] | undefined) => String(a) === String(b);

function boundsDiffer(a: ShapedType, b: ShapedType): boolean {
  const [left, right] = [boundsOf(a), boundsOf(b)];
  return left !== undefined && right !== undefined && !sameShape(left, right);
}

export function listsDiffer(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length !== b.length || a.some((type, at) => typesDiffer(type, b[at] ?? type));
}

/**
 * Whether two types are certainly different. The answer is false if either is unknown, or if they differ only in text
 * that only its dialect can compare, such as a tensor's encoding or a memref's layout.
 */
export function typesDiffer(a: Type, b: Type): boolean {
  if (a === b || a.text === b.text || a.kind === "unknown" || b.kind === "unknown") return false;
  if (a.kind !== b.kind) return true;
  if ("shape" in a && "shape" in b) {
    const oneEncoded = a.kind === "tensor" && (a.encoding === undefined) !== (b.encoding === undefined);
    return oneEncoded || boundsDiffer(a, b) || !sameShape(a.shape, b.shape) || typesDiffer(a.element, b.element);
  }
  if (a.kind === "opaque" && b.kind === "opaque") {
    if (a.name !== b.name) return true;
    return a.members && b.members ? listsDiffer(a.members, b.members) : parametersDiffer(a.body, b.body);
  }
  if (a.kind === "tuple" && b.kind === "tuple") return listsDiffer(a.members, b.members);
  if (a.kind === "tf" && b.kind === "tf") return a.name !== b.name || listsDiffer(a.subtypes, b.subtypes);
  if (a.kind === "function" && b.kind === "function") {
    return listsDiffer(a.inputs, b.inputs) || listsDiffer(a.results, b.results);
  }
  return true;
}
