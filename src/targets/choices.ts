// The values that an op gives its type attributes, such as `T`, and the alternatives that a target supports.
import { asBoolean } from "../ast/attribute-queries.ts";
import type { Operation } from "../ast/operation.ts";
import { elementOf } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { registeredOp } from "../dialects/tf-registry.ts";
import { registryTypeOf, typeAttributes } from "../dialects/tf-registry-binding.ts";
import { elementTypes } from "./element-types.ts";
import { type Choice, outcomeOn, perChoice } from "./support.ts";

/**
 * The defaults of an op's boolean attributes. Some results in the target tables depend on one, such as `is_training`.
 */
export function defaultFlags(opName: string): Map<string, readonly string[]> {
  const flags = [...(registeredOp(opName)?.attributes ?? [])].filter(([, { kind }]) => kind === "bool");
  return new Map(flags.map(([name, attribute]) => [name, [String(attribute.default)]]));
}

/** The element type of the tensors in a tensor list, where its type gives one. */
export function listElementType(list: Type | undefined): string | undefined {
  const handle = list && elementOf(list);
  const item = handle?.kind === "tf" && handle.name === "variant" ? handle.subtypes[0] : undefined;
  return item && registryTypeOf(item);
}

export function choiceOf(op: Operation): Choice {
  const choice = defaultFlags(op.name);
  for (const name of choice.keys()) {
    const written = asBoolean(op.attributes.get(name));
    if (written !== undefined) choice.set(name, [String(written)]);
  }
  for (const [name, { types }] of typeAttributes(op)) choice.set(name, types);
  // The dialect derives this attribute of an op that makes a list, so it is not written.
  const listed = registeredOp(op.name)?.attributes.has("element_dtype") && listElementType(op.results[0]?.type);
  if (listed && !choice.has("element_dtype")) choice.set("element_dtype", [listed]);
  return choice;
}

/** The types that TensorFlow lets a type attribute have, in the order of the table of element types. */
export function allowedTypes(opName: string, attribute: string): string[] {
  const allowed = registeredOp(opName)?.attributes.get(attribute)?.allowed;
  return elementTypes()
    .filter(({ mlir, ref }) => ref !== undefined && (allowed?.includes(mlir) ?? true))
    .map(({ mlir }) => mlir);
}

/** The names of an op's `type` attributes, with those of its data before those of its indices. */
export function typeAttributeNames(opName: string): string[] {
  const facts = registeredOp(opName);
  const isIndex = (name: string) => {
    const allowed = facts?.attributes.get(name)?.allowed;
    return Number(allowed?.includes("i64") === true && !allowed.includes("f32"));
  };
  return [...(facts?.attributes ?? [])]
    .filter(([, { kind }]) => kind === "type")
    .map(([name]) => name)
    .sort((a, b) => isIndex(a) - isIndex(b));
}

export interface Remedy {
  /** The type attribute to change. */
  readonly attribute: string;
  /** The types that the target supports for that attribute. */
  readonly types: readonly string[];
}

/**
 * A change of type after which the target supports the op. It changes one attribute or, failing that, all the
 * attributes that have the same type.
 */
export const remedyOn = perChoice((target, opName, choice): Remedy | undefined => {
  const names = typeAttributeNames(opName).filter((name) => choice.has(name));
  const alike = (name: string) => names.filter((other) => choice.get(other)?.[0] === choice.get(name)?.[0]);
  for (const together of [(name: string) => [name], alike]) {
    for (const attribute of names) {
      const types = allowedTypes(opName, attribute).filter((type) => {
        const changed = together(attribute).map((name) => [name, [type]] as const);
        return outcomeOn(target, opName, new Map([...choice, ...changed])) === "works";
      });
      if (types.length > 0) return { attribute, types };
    }
  }
  return undefined;
});
