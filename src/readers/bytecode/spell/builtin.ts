// MLIR's own types, and its attributes that are neither constants nor locations.
import { WIDEST_INTEGER } from "../../../ast/types.ts";
import { sizesPrefix } from "../../binary/literals.ts";
import type { Entry } from "../entry.ts";
import type { Speller, Spelling, Spellings } from "../speller.ts";

const SIGNEDNESS = ["i", "si", "ui"];

/** A memref's text leaves out the layout that changes nothing. */
const IDENTITY_LAYOUT = /^affine_map<(\([^)]*\)) -> \1>$/;

function shaped(keyword: string, isRanked: boolean, ...optional: string[]): Spelling {
  return (type, speller) => {
    const sizes = sizesPrefix(isRanked ? type.list("signed", "shape") : undefined);
    const extras = optional.flatMap((name) => type.optional("entry", name) ?? []).map((each) => speller.of(each));
    const shown = extras.filter((each) => keyword === "tensor" || !IDENTITY_LAYOUT.test(each));
    return `${keyword}<${speller.text.list([sizes + speller.field(type, "element_type"), ...shown])}>`;
  };
}

const tensor = shaped("tensor", true, "encoding");
const memref = shaped("memref", true, "layout", "memory_space");
const unrankedMemref = shaped("memref", false, "memory_space");

const vector: Spelling = (type, speller) => {
  const scalable = type.list("byte", "scalable_dims");
  const sizes = type.list("signed", "shape").map((size, at) => (scalable[at] ? `[${size}]x` : `${size}x`));
  return `vector<${sizes.join("")}${speller.field(type, "element_type")}>`;
};

export function functionType(inputs: readonly Entry[], results: readonly Entry[], speller: Speller): string {
  const gives = speller.list(results);
  return `(${speller.list(inputs)}) -> ${results.length === 1 && !gives.startsWith("(") ? gives : `(${gives})`}`;
}

const string: Spelling = (entry, speller) => speller.string(entry, entry.field("string", "value"));

const symbol: Spelling = (entry, speller) => {
  const nested = entry.list("entry", "nested_references").map((each) => each.field("entry", "root_reference"));
  const names = [entry.field("entry", "root_reference"), ...nested].map((name) => `@${speller.name(name)}`);
  return speller.text.list(names, "::");
};

export const BUILTIN: Spellings = {
  ArrayAttr: (entry, speller) => `[${speller.list(entry.list("entry", "value"))}]`,
  BooleanAttr: (entry) => String(entry.field("varint", "value") !== 0),
  DictionaryAttr: (entry, speller) => speller.dictionary(speller.valuesOf(speller.entriesOf(entry))),
  DistinctAttr: (entry, speller) =>
    `distinct[${speller.text.freshNumber()}]<${speller.field(entry, "referenced_attr")}>`,
  FlatSymbolRefAttr: symbol,
  StringAttr: string,
  StringAttrWithType: (entry, speller) => string(entry, speller)?.concat(` : ${speller.field(entry, "type")}`),
  SymbolRefAttr: symbol,
  TypeAttr: (entry, speller) => speller.field(entry, "value"),
  UnitAttr: () => "unit",

  BFloat16Type: () => "bf16",
  BooleanType: () => "i1",
  ComplexType: (type, speller) => `complex<${speller.field(type, "element_type")}>`,
  Float16Type: () => "f16",
  Float32Type: () => "f32",
  Float64Type: () => "f64",
  Float80Type: () => "f80",
  Float128Type: () => "f128",
  FloatTF32Type: () => "tf32",
  FunctionType: (type, speller) => functionType(type.list("entry", "inputs"), type.list("entry", "results"), speller),
  IndexType: () => "index",
  IntegerType: (type) => {
    const stored = type.field("varint", "width_and_signedness");
    const [prefix, width] = [SIGNEDNESS[stored % 4], Math.floor(stored / 4)];
    return prefix && width <= WIDEST_INTEGER ? prefix + width : undefined;
  },
  MemRefType: memref,
  MemRefTypeWithMemSpace: memref,
  NoneType: () => "none",
  RankedBufferType: memref,
  RankedTensorType: tensor,
  RankedTensorTypeWithEncoding: tensor,
  TupleType: (type, speller) => `tuple<${speller.list(type.list("entry", "types"))}>`,
  UnrankedMemRefType: unrankedMemref,
  UnrankedMemRefTypeWithMemSpace: unrankedMemref,
  UnrankedTensorType: shaped("tensor", false),
  VectorType: vector,
  VectorTypeWithScalableDims: vector,
  WitnessType: () => "!shape.witness",
};
