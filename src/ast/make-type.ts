import {
  type ComplexType,
  DYNAMIC,
  type FloatType,
  type FunctionType,
  type IntegerType,
  type OpaqueType,
  type QuantizedStorage,
  type QuantizedType,
  type Shape,
  type ShapedType,
  type TfType,
  type TupleType,
  type Type,
  type UnknownType,
} from "./types.ts";

export const unknownType: UnknownType = { kind: "unknown", text: "<unknown>" };

const typeListText = (types: readonly Type[]): string => types.map((type) => type.text).join(", ");

export function integerType(width: number, signedness: IntegerType["signedness"] = "signless"): IntegerType {
  const prefix = { signless: "i", signed: "si", unsigned: "ui" }[signedness];
  return { kind: "integer", text: `${prefix}${width}`, width, signedness };
}

const floatType = (text: string, width: number): FloatType => ({ kind: "float", text, width });

export const i1 = integerType(1);
export const i32 = integerType(32);
export const i64 = integerType(64);
export const indexType: Type = { kind: "index", text: "index" };
export const f16 = floatType("f16", 16);
export const bf16 = floatType("bf16", 16);
export const f32 = floatType("f32", 32);
export const f64 = floatType("f64", 64);

export const SMALL_FLOATS = [
  "f4E2M1FN",
  "f6E2M3FN",
  "f6E3M2FN",
  "f8E3M4",
  "f8E4M3",
  "f8E4M3B11FNUZ",
  "f8E4M3FN",
  "f8E4M3FNUZ",
  "f8E5M2",
  "f8E5M2FNUZ",
  "f8E5M3FNU",
  "f8E8M0FNU",
];

const keywordTypes = new Map<string, Type>(
  [
    ...[i1, i32, i64, f16, bf16, f32, f64, floatType("tf32", 19), floatType("f80", 80), floatType("f128", 128)],
    ...SMALL_FLOATS.map((name) => floatType(name, Number(name[1]))),
    indexType,
    { kind: "none", text: "none" } as const,
    { kind: "opaque", text: "token", name: "builtin.token", body: "" } as const,
  ].map((type) => [type.text, type]),
);

/** The builtin type that a keyword names, such as `bf16`, `ui8` or `index`. */
export function keywordType(word: string): Type | undefined {
  const known = keywordTypes.get(word);
  if (known) return known;
  const [, sign, width] = /^([su]?)i(\d+)$/.exec(word) ?? [];
  if (width === undefined) return undefined;
  return integerType(Number(width), sign === "s" ? "signed" : sign === "u" ? "unsigned" : "signless");
}

export const complexType = (element: Type): ComplexType => ({
  kind: "complex",
  text: `complex<${element.text}>`,
  element,
});

export const dimensionText = (size: number): string => (size === DYNAMIC ? "?" : String(size));

export function shapedType(
  kind: ShapedType["kind"],
  shape: Shape | undefined,
  element: Type,
  encoding?: string,
): ShapedType {
  const dimensions = shape ? shape.map((size) => `${dimensionText(size)}x`).join("") : "*x";
  const text = `${kind}<${dimensions}${element.text}${encoding === undefined ? "" : `, ${encoding}`}>`;
  return { kind, text, shape, element, encoding };
}

export const tensorType = (shape: Shape | undefined, element: Type): ShapedType => shapedType("tensor", shape, element);

/** The same shape with another element type. A type without a shape is its own element type. */
export const withElement = (type: Type, element: Type): Type =>
  "shape" in type ? shapedType(type.kind, type.shape, element, type.encoding) : element;

export const tupleType = (members: readonly Type[]): TupleType => ({
  kind: "tuple",
  text: `tuple<${typeListText(members)}>`,
  members,
});

export function functionType(inputs: readonly Type[], results: readonly Type[]): FunctionType {
  const bare = results.length === 1 && results[0]?.kind !== "function";
  const resultText = bare ? typeListText(results) : `(${typeListText(results)})`;
  return { kind: "function", text: `(${typeListText(inputs)}) -> ${resultText}`, inputs, results };
}

export function tfType(name: string, subtypes: readonly Type[] = []): TfType {
  const text = subtypes.length > 0 ? `!tf_type.${name}<${typeListText(subtypes)}>` : `!tf_type.${name}`;
  return { kind: "tf", text, name, subtypes };
}

export function opaqueType(name: string, body = ""): OpaqueType {
  return { kind: "opaque", text: body === "" ? `!${name}` : `!${name}<${body}>`, name, body };
}

/** A dialect type whose parameters are types, such as `!stablehlo.future<tensor<f32>>`. */
export const holderType = (name: string, members: readonly Type[]): OpaqueType => ({
  ...opaqueType(name, typeListText(members)),
  members,
});

/** The full range of an integer of that sign and width. */
export function storageRange(signed: boolean, width: number): QuantizedStorage {
  const count = 2 ** width;
  return signed ? { signed, width, min: -count / 2, max: count / 2 - 1 } : { signed, width, min: 0, max: count - 1 };
}

/** Such as `i8` or `i8<-127:127>`. */
export function storageText({ signed, spelledSigned, width, min, max }: QuantizedStorage): string {
  const full = storageRange(signed, width);
  const prefix = spelledSigned ? "si" : signed ? "i" : "u";
  return `${prefix}${width}${min === full.min && max === full.max ? "" : `<${min}:${max}>`}`;
}

type QuantizedParts = Omit<QuantizedType, "kind" | "text">;

const floatText = (value: number): string => (Number.isInteger(value) && value < 1e21 ? `${value}.0` : String(value));

function quantizedText(parts: QuantizedParts): string {
  const { scheme, storage, expressed, scales, zeroPoints } = parts;
  if (!storage) return `!quant.calibrated<${expressed?.text}<${parts.calibratedRange?.map(floatText).join(":")}>>`;
  const head = expressed ? `${storageText(storage)}:${expressed.text}` : storageText(storage);
  if (scheme === "any") return `!quant.any<${head}>`;
  const pairs = scales.map((scale, at) => `${floatText(scale)}${zeroPoints[at] ? `:${zeroPoints[at]}` : ""}`).join(",");
  if (scheme === "per-tensor") return `!quant.uniform<${head}, ${pairs}>`;
  const axes = parts.blocks ? `{${parts.blocks.map(({ axis, size }) => `${axis}:${size}`).join(", ")}}` : parts.axis;
  return `!quant.uniform<${head}:${axes}, {${pairs}}>`;
}

export const quantizedType = (parts: QuantizedParts, text = quantizedText(parts)): QuantizedType => ({
  ...parts,
  kind: "quantized",
  text,
});
