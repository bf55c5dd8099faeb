/** The size of a `?` dimension. */
export const DYNAMIC = -1;

/** The most bits that MLIR allows an integer type. */
export const WIDEST_INTEGER = 2 ** 24 - 1;

export type Shape = readonly number[];

interface Spelled {
  /** The canonical text, with aliases expanded. Two types are equal exactly when their texts are. */
  readonly text: string;
}

/** The type of a value whose definition could not be read. It never causes a finding. */
export interface UnknownType extends Spelled {
  readonly kind: "unknown";
}

export interface IntegerType extends Spelled {
  readonly kind: "integer";
  readonly width: number;
  readonly signedness: "signless" | "signed" | "unsigned";
}

export interface FloatType extends Spelled {
  readonly kind: "float";
  readonly width: number;
}

export interface PlainType extends Spelled {
  readonly kind: "index" | "none";
}

export interface ComplexType extends Spelled {
  readonly kind: "complex";
  readonly element: Type;
}

export interface ShapedType extends Spelled {
  readonly kind: "tensor" | "vector" | "memref";
  /** Undefined when unranked. */
  readonly shape: Shape | undefined;
  readonly element: Type;
  /** The text after the element type: a tensor's encoding, a memref's layout and memory space. */
  readonly encoding: string | undefined;
}

export interface TupleType extends Spelled {
  readonly kind: "tuple";
  readonly members: readonly Type[];
}

export interface FunctionType extends Spelled {
  readonly kind: "function";
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];
}

/** `!tf_type.NAME`, such as string, resource, variant or qint8. Only resources and variants have subtypes. */
export interface TfType extends Spelled {
  readonly kind: "tf";
  readonly name: string;
  readonly subtypes: readonly Type[];
}

/** A TensorFlow reference type, such as `!tf_type.f32ref`. */
export interface TfRefType extends Spelled {
  readonly kind: "tf-ref";
  readonly referent: Type;
}

export interface QuantizedStorage {
  readonly signed: boolean;
  readonly width: number;
  /** Set if the storage is written `siN` rather than `iN`. That makes a different type, which StableHLO rejects. */
  readonly spelledSigned?: true;
  /** The narrowed range where one is written, or else that of the integer type. */
  readonly min: number;
  readonly max: number;
}

export interface QuantizedType extends Spelled {
  readonly kind: "quantized";
  readonly scheme: "per-tensor" | "per-axis" | "sub-channel" | "any" | "calibrated";
  /** Undefined for a calibrated type. */
  readonly storage: QuantizedStorage | undefined;
  /** Undefined only for a `!quant.any` that names no expressed type. */
  readonly expressed: Type | undefined;
  /** One per tensor, slice or block, in row-major order. */
  readonly scales: readonly number[];
  readonly zeroPoints: readonly number[];
  readonly axis?: number;
  readonly blocks?: readonly { readonly axis: number; readonly size: number }[];
  readonly scalesShape?: Shape;
  readonly calibratedRange?: readonly [min: number, max: number];
}

/** Any other dialect type. For example, `!stablehlo.token` has that name and an empty body. */
export interface OpaqueType extends Spelled {
  readonly kind: "opaque";
  readonly name: string;
  readonly body: string;
  /** Set where the body is known to be a list of types. */
  readonly members?: readonly Type[];
}

export type Type =
  | UnknownType
  | IntegerType
  | FloatType
  | PlainType
  | ComplexType
  | ShapedType
  | TupleType
  | FunctionType
  | TfType
  | TfRefType
  | QuantizedType
  | OpaqueType;
