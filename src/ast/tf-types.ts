import { complexType, f32, f64, keywordType, tfType } from "./make-type.ts";
import type { Type } from "./types.ts";

// From tensorflow/core/ir/types/types.def and GetDefaultTypeOf in dialect.cc, TensorFlow 2.21.

const PLAIN_NAMES = ["qint8", "qint16", "qint32", "quint8", "quint16", "string", "resource", "variant"];

const BUILTIN_REFERENTS = {
  bool: "i1",
  int4: "si4",
  int8: "i8",
  int16: "i16",
  int32: "i32",
  int64: "i64",
  uint4: "ui4",
  uint8: "ui8",
  uint16: "ui16",
  uint32: "ui32",
  uint64: "ui64",
  half: "f16",
  bfloat16: "bf16",
  f32: "f32",
  f64: "f64",
  float8e4m3fn: "f8E4M3FN",
  float8e5m2: "f8E5M2",
  float8e4m3fnuz: "f8E4M3FNUZ",
  float8e4m3b11fnuz: "f8E4M3B11FNUZ",
  float8e5m2fnuz: "f8E5M2FNUZ",
};

const plainTypes = PLAIN_NAMES.map((name): [string, Type] => [name, tfType(name)]);

const referents: [string, Type | undefined][] = [
  ...plainTypes,
  ...Object.entries(BUILTIN_REFERENTS).map(([name, word]): [string, Type | undefined] => [name, keywordType(word)]),
  ["complex64", complexType(f32)],
  ["complex128", complexType(f64)],
];

const typesByName = new Map(plainTypes);
for (const [name, referent] of referents) {
  if (referent) typesByName.set(`${name}ref`, { kind: "tf-ref", text: `!tf_type.${name}ref`, referent });
}

export const tfTypeNames = (): string[] => [...typesByName.keys()];

/** The type `!tf_type.NAME`, without subtypes. */
export const tfTypeNamed = (name: string): Type | undefined => typesByName.get(name);
