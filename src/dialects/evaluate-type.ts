import { boundsOf } from "../ast/bounds.ts";
import { shapedType } from "../ast/make-type.ts";
import { dialectOf } from "../ast/navigation.ts";
import { elementOf, isShaped, shapeOf, storageName } from "../ast/type-queries.ts";
import { DYNAMIC, type Type } from "../ast/types.ts";
import { memoize } from "../collections/memoize.ts";
import { bodyFormOf } from "./body-forms.ts";
import type { TypeClass, TypeConstraint, TypeTest } from "./constraints.ts";
import { BUILTIN_DIALECTS } from "./dialects.ts";
import { allHold, evaluate, inBounds, type Verdict } from "./logic.ts";

/** Selects tests to treat as unknown, in order to find out whether they are why a constraint fails. */
export type Ignored = (test: TypeTest) => boolean;

export const testsShape: Ignored = (test) =>
  typeof test === "string"
    ? ["ranked", "static", "nonempty", "bounded", "axis-fits"].includes(test)
    : "rank" in test || "sizes" in test;

function axisFits(type: Type): boolean {
  const shape = shapeOf(type);
  const element = elementOf(type);
  if (!shape || element.kind !== "quantized" || element.axis === undefined) return true;
  return shape[element.axis] === DYNAMIC || shape[element.axis] === element.scales.length;
}

function hasOneBoundedDimension(type: Type): Verdict {
  if (!isShaped(type) || type.shape?.filter((size) => size === DYNAMIC).length !== 1 || !type.encoding) return false;
  const bounds = boundsOf(type);
  return bounds && bounds.filter((bound) => bound >= 0).length === 1;
}

const isForeign = (type: Type): boolean => type.kind === "opaque" && !BUILTIN_DIALECTS.includes(dialectOf(type.name));

function inClass(name: TypeClass, type: Type): Verdict {
  switch (name) {
    case "signless":
    case "signed":
    case "unsigned":
      return type.kind === "integer" && type.signedness === name;
    case "per-tensor":
    case "per-axis":
      return type.kind === "quantized" && type.scheme === name;
    case "signed-storage":
      return type.kind === "quantized" && type.storage?.signed === true;
    case "tf":
      return type.kind === "tf" || type.kind === "tf-ref";
    case "float":
      // FloatType is an interface, which the type of a dialect that has no table may implement.
      return type.kind === "float" || (isForeign(type) ? undefined : false);
    case "shaped":
      // A dialect's own type may implement the interface.
      return isShaped(type) || (type.kind === "opaque" ? undefined : false);
    case "ranked":
      return shapeOf(type) !== undefined;
    case "static":
      return shapeOf(type)?.includes(DYNAMIC) === false;
    case "nonempty":
      return shapeOf(type)?.includes(0) === false;
    case "bounded":
      return hasOneBoundedDimension(type);
    case "zero-points-fit":
      return type.kind === "quantized" && type.zeroPoints.every((point) => inBounds(point, type.storage ?? {}));
    case "axis-fits":
      return axisFits(type);
    default:
      return type.kind === name;
  }
}

function nameOf(type: Type): string {
  if (type.kind === "tf") return `!tf_type.${type.name}`;
  return type.kind === "opaque" ? `!${type.name}` : type.text;
}

/** An alias can name a wide tuple at each of many ops, which have one constraint. */
const verdictsOn = memoize((_tuple: Type) => new Map<TypeConstraint, Verdict>());

function leavesSatisfy(constraint: TypeConstraint, type: Type, ignored?: Ignored): Verdict {
  if (type.kind !== "tuple") return satisfies(constraint, type, ignored);
  const known = ignored ? new Map<TypeConstraint, Verdict>() : verdictsOn(type);
  if (!known.has(constraint))
    known.set(
      constraint,
      allHold(type.members, (member) => leavesSatisfy(constraint, member, ignored)),
    );
  return known.get(constraint);
}

/**
 * Interfaces decide these, and a type of a dialect that we do not know may implement any.
 * The tables write "a container with value semantics" as a tensor or a vector.
 */
const testsInterface = (test: TypeTest): boolean => test === "float" || test === "vector" || testsShape(test);

function passes(test: TypeTest, type: Type, ignored?: Ignored): Verdict {
  if (type.kind === "unknown" || ignored?.(test)) return undefined;
  if (type.kind === "opaque" && testsInterface(test) && !bodyFormOf("types", type.name)) return undefined;
  if (typeof test === "string") return inClass(test, type);
  if ("oneOf" in test) return test.oneOf.includes(nameOf(type));
  if ("element" in test) {
    const verdict = satisfies(test.element, elementOf(type), ignored);
    // A dialect's own type may have elements of its own.
    return type.kind === "opaque" ? verdict || undefined : verdict;
  }
  if ("part" in test) return type.kind === "complex" && satisfies(test.part, type.element, ignored);
  if ("leaves" in test) return leavesSatisfy(test.leaves, type, ignored);
  if ("storage" in test) {
    const storage = type.kind === "quantized" ? type.storage : undefined;
    return storage !== undefined && test.storage.includes(storageName(storage));
  }
  const shape = shapeOf(type);
  if (!shape) return false;
  return "rank" in test ? inBounds(shape.length, test.rank) : shape.every((size) => inBounds(size, test.sizes));
}

export function satisfies(constraint: TypeConstraint, type: Type, ignored?: Ignored): Verdict {
  return evaluate<TypeTest>(constraint, (test) => passes(test, type, ignored));
}

/** Whether the constraint might allow that element type, bare or in a container of some shape. */
export function allowsElement(constraint: TypeConstraint, element: Type): boolean {
  const containers = (["tensor", "vector", "memref"] as const).map((kind) => shapedType(kind, undefined, element));
  return [...containers, element].some((type) => satisfies(constraint, type, testsShape) !== false);
}
