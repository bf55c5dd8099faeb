import type { Type } from "./types.ts";

/** `true` and `false` are integers of type i1, as in MLIR. */
export interface IntegerAttribute {
  readonly kind: "integer";
  readonly value: bigint;
  readonly type: Type;
}

export interface FloatAttribute {
  readonly kind: "float";
  /** As written: not yet rounded to the type. */
  readonly value: number;
  readonly type: Type;
  /** Written as a bit pattern. */
  readonly hex: boolean;
}

/** `dense<…>`, `sparse<…>`, `dense_resource<…>` and the older `opaque<…>`. */
export interface ElementsAttribute {
  readonly kind: "elements";
  readonly type: Type;
  readonly content:
    | { readonly form: "literal"; readonly text: string }
    /** `digits` is undefined where a long payload was cut out while the file was read. */
    | { readonly form: "hex"; readonly digits: string | undefined; readonly bytes: number }
    | { readonly form: "sparse" }
    /** `resource` is the name in `dense_resource<…>`. */
    | { readonly form: "elided"; readonly resource?: string };
}

/**
 * An attribute of a dialect, with its body as text. `#stablehlo.dot<a = [1]>` has the name `stablehlo.dot` and the
 * body `a = [1]`; `#stablehlo<precision HIGH>` has the name `stablehlo.precision` and the body `HIGH`.
 * Builtin affine maps, integer sets, strided layouts and locations are kept this way too, as `builtin.affine_map` and so on.
 */
export interface DialectAttribute {
  readonly kind: "dialect";
  readonly name: string;
  readonly body: string;
}

export type Attribute =
  | IntegerAttribute
  | FloatAttribute
  | ElementsAttribute
  | DialectAttribute
  /** Present, but it could not be read. It never causes a finding. */
  | { readonly kind: "unknown" }
  | { readonly kind: "unit" }
  | { readonly kind: "string"; readonly value: string }
  | { readonly kind: "type"; readonly type: Type }
  | { readonly kind: "symbol"; readonly path: readonly string[] }
  | { readonly kind: "array"; readonly items: readonly Attribute[] }
  | { readonly kind: "dense-array"; readonly element: Type; readonly values: readonly number[] }
  | { readonly kind: "dictionary"; readonly entries: Attributes };

export type Attributes = ReadonlyMap<string, Attribute>;
