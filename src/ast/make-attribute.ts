import type { Attribute } from "./attributes.ts";
import { i64, tensorType } from "./make-type.ts";
import type { Type } from "./types.ts";

export const unknownAttribute: Attribute = { kind: "unknown" };

export const stringAttribute = (value: string): Attribute => ({ kind: "string", value });

export const integerAttribute = (value: number, type: Type = i64): Attribute => ({
  kind: "integer",
  value: BigInt(value),
  type,
});

export const affineMap = (body: string): Attribute => ({ kind: "dialect", name: "builtin.affine_map", body });

export const denseArray = (values: readonly number[], element: Type = i64): Attribute => ({
  kind: "dense-array",
  element,
  values,
});

export const listText = (items: readonly unknown[]): string => `[${items.join(", ")}]`;

/** A `dense<[…]>` constant, of rank 1 unless a row length is given. */
export function denseElements(items: readonly unknown[], element: Type = i64, rowLength?: number): Attribute {
  const shape = rowLength === undefined ? [items.length] : [items.length, rowLength];
  const text = items.length > 0 ? listText(items) : "";
  return { kind: "elements", type: tensorType(shape, element), content: { form: "literal", text } };
}
