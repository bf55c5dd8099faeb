import { futureValue } from "./stablehlo-future.ts";
import type { Type } from "./types.ts";

const sameShape = (a: readonly number[] | undefined, b: readonly number[] | undefined) => String(a) === String(b);

export function listsDiffer(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length !== b.length || a.some((type, at) => typesDiffer(type, b[at] ?? type));
}

/**
 * Whether two types are certainly different. The answer is false if either is unknown, or if they differ only in text
 * that only its dialect can compare: the body of an opaque type, a tensor's encoding or a memref's layout.
 */
export function typesDiffer(a: Type, b: Type): boolean {
  if (a === b || a.text === b.text || a.kind === "unknown" || b.kind === "unknown") return false;
  if (a.kind !== b.kind) return true;
  if ("shape" in a && "shape" in b) {
    const oneEncoded = a.kind === "tensor" && (a.encoding === undefined) !== (b.encoding === undefined);
    return oneEncoded || !sameShape(a.shape, b.shape) || typesDiffer(a.element, b.element);
  }
  if (a.kind === "opaque" && b.kind === "opaque") {
    const [left, right] = [futureValue(a), futureValue(b)];
    return left && right ? typesDiffer(left, right) : a.name !== b.name;
  }
  if (a.kind === "tuple" && b.kind === "tuple") return listsDiffer(a.members, b.members);
  if (a.kind === "tf" && b.kind === "tf") return a.name !== b.name || listsDiffer(a.subtypes, b.subtypes);
  if (a.kind === "function" && b.kind === "function") {
    return listsDiffer(a.inputs, b.inputs) || listsDiffer(a.results, b.results);
  }
  return true;
}
