import type { Attribute, Attributes } from "./attributes.ts";
import { elementValues, expandedSplat } from "./elements.ts";
import { elementCount } from "./type-queries.ts";
import type { Type } from "./types.ts";

// Each query gives undefined for an attribute that is absent or of another kind.

type Maybe = Attribute | undefined;

export const asString = (attribute: Maybe): string | undefined =>
  attribute?.kind === "string" ? attribute.value : undefined;

export const asInteger = (attribute: Maybe): number | undefined =>
  attribute?.kind === "integer" ? Number(attribute.value) : undefined;

export const asBoolean = (attribute: Maybe): boolean | undefined =>
  attribute?.kind === "integer" ? attribute.value !== 0n : undefined;

export const asFloat = (attribute: Maybe): number | undefined =>
  attribute?.kind === "float" ? attribute.value : undefined;

export const asType = (attribute: Maybe): Type | undefined => (attribute?.kind === "type" ? attribute.type : undefined);

/** The items of an array such as `arg_attrs`. An item that is not a dictionary becomes undefined. */
export const asDictionaries = (attribute: Maybe): (Attributes | undefined)[] | undefined =>
  attribute?.kind === "array"
    ? attribute.items.map((item) => (item.kind === "dictionary" ? item.entries : undefined))
    : undefined;

/** The numbers of an array, a dense array or a dense constant, with a splat expanded. */
export function asNumbers(attribute: Maybe): readonly number[] | undefined {
  if (attribute?.kind === "dense-array") return attribute.values;
  if (attribute?.kind === "array") {
    const numbers = attribute.items.map((item) => asInteger(item) ?? asFloat(item));
    return numbers.every((each) => each !== undefined) ? numbers : undefined;
  }
  if (attribute?.kind !== "elements") return undefined;
  const numbers = elementValues(attribute)?.map(({ value }) => value);
  const count = elementCount(attribute.type);
  if (!numbers || count === undefined || numbers.length === count) return numbers;
  return numbers.length === 1 ? expandedSplat(numbers, count) : undefined;
}

const FIELD = /(\w+)\s*=\s*(\[[^\]]*\]|[^,]*)/g;

/** The `key = value` pairs in the body of a dialect attribute, with each value as text. */
export function dialectFields(attribute: Maybe): ReadonlyMap<string, string> | undefined {
  if (attribute?.kind !== "dialect") return undefined;
  return new Map([...attribute.body.matchAll(FIELD)].map(([, key = "", value = ""]) => [key, value.trim()]));
}
