/** A boolean combination of tests. `"unknown"` stands for a predicate that the importer could not translate. */
export type Logic<Test> =
  | Test
  | "any"
  | "unknown"
  | { readonly anyOf: readonly Logic<Test>[] }
  | { readonly allOf: readonly Logic<Test>[] }
  | { readonly not: Logic<Test> };

/** Both ends are included. */
export interface Bounds {
  readonly min?: number;
  readonly max?: number;
}

export const TYPE_CLASSES = [
  "float",
  "integer",
  "signless",
  "signed",
  "unsigned",
  "complex",
  "quantized",
  "per-tensor",
  "per-axis",
  "signed-storage",
  "tf",
  "shaped",
  "tensor",
  "vector",
  "memref",
  "tuple",
  "function",
  "ranked",
  "static",
  /** No dimension is 0. */
  "nonempty",
  /** One dynamic dimension, with a bound in the encoding. */
  "bounded",
  /** Every zero point lies in the storage range. */
  "zero-points-fit",
  /** A per-axis type's axis exists, and has one scale for each slice. */
  "axis-fits",
] as const;

export type TypeClass = (typeof TYPE_CLASSES)[number];

export type TypeTest =
  | TypeClass
  /** Builtin types by their spelling, and dialect types by their name, such as `!stablehlo.token`. */
  | { readonly oneOf: readonly string[] }
  /** Constrains the element type of a shaped type. Any other type is tested as it is. */
  | { readonly element: TypeConstraint }
  /** Constrains the type of the real and imaginary parts of a complex type. */
  | { readonly part: TypeConstraint }
  /** Every leaf of a nested tuple. */
  | { readonly leaves: TypeConstraint }
  | { readonly rank: Bounds }
  /** Every dimension; a dynamic one counts as -1. */
  | { readonly sizes: Bounds }
  /** The storage types that a quantized type may have, such as `i8` or `u4`. */
  | { readonly storage: readonly string[] };

export type TypeConstraint = Logic<TypeTest>;

export const ATTRIBUTE_CLASSES = [
  "bool",
  "integer",
  "float",
  "string",
  "unit",
  "type",
  "array",
  "dense-array",
  "dictionary",
  "symbol",
  "flat-symbol",
  "elements",
  "dense-elements",
  /** The attribute of any dialect. */
  "dialect",
] as const;

export type AttributeClass = (typeof ATTRIBUTE_CLASSES)[number];

export type AttributeTest =
  | AttributeClass
  /** A dialect's attribute by name, such as `stablehlo.precision`, with the words that its body may be. */
  | { readonly dialect: string; readonly cases?: readonly string[] }
  | { readonly strings: readonly string[] }
  /** The type of a number or a constant, the element type of a dense array, or the type that a type attribute holds. */
  | { readonly type: TypeConstraint }
  | { readonly value: Bounds }
  | { readonly length: Bounds }
  | { readonly items: AttributeConstraint };

export type AttributeConstraint = Logic<AttributeTest>;

/** An operand or a result by its position, or a slot or an attribute by its name. */
export type Reference = { readonly operand: number } | { readonly result: number } | { readonly named: string };

/** A number that is computed from an op's types, such as a rank. */
export type Measure =
  | number
  | { readonly rank: Reference }
  /** The rank without the dimensions of size 1. */
  | { readonly squeezedRank: Reference }
  | { readonly elements: Reference }
  | { readonly size: Reference; readonly axis: number };

export const LIKENESSES = [
  "type",
  "element",
  "shape",
  /** The shape of a tensor; other types have an empty one. */
  "tensor-shape",
  "rank",
  /** The storage type of quantized elements. */
  "storage",
  /** The length of array attributes. */
  "length",
  "tf-cast",
  "tf-broadcast",
] as const;

export type Likeness = (typeof LIKENESSES)[number];

export const COMPARISONS = ["==", "<=", ">=", "<", ">"] as const;

export const DERIVATIONS = [
  /** The same type with i1 for its elements. */
  "i1",
  /** The element type of a shaped type, or the type of the parts of a complex one. */
  "element",
  /** These two are the lists of a function type. */
  "inputs",
  "results",
] as const;

export type Derivation = (typeof DERIVATIONS)[number];

export type RelationTest =
  | { readonly present: Reference }
  | { readonly value: Reference; readonly is: TypeConstraint }
  | { readonly same: Likeness; readonly of: readonly Reference[] }
  | { readonly compare: readonly [Measure, (typeof COMPARISONS)[number], Measure] }
  /** Equal shapes, or shapes that broadcast and have at most that rank. */
  | { readonly broadcast: readonly Reference[]; readonly maxRank: number }
  /** `to` has the types that follow from the type of `from`. */
  | { readonly derive: Derivation; readonly from: Reference; readonly to: Reference };

/** What must hold between the operands, results and attributes of one op. */
export type Relation = Logic<RelationTest>;
