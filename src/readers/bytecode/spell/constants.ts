// Numbers and tensors of them. Weights stay in the file, as resources.
import { product } from "../../../ast/numbers.ts";
import { denseArray, ELIDED, hexLiteral, identifier, MOST_NESTED, nestedItems } from "../../binary/literals.ts";
import { LONGEST_KEPT_PAYLOAD } from "../../mlir-text/payload.ts";
import type { Entry } from "../entry.ts";
import type { Speller, Spelling, Spellings } from "../speller.ts";
import { numberType, patternAt, readPattern } from "./numbers.ts";

/** As in MLIR's printer, a constant with more elements is written in hex. */
const MOST_DECIMALS = 100;
/** Hex that is any longer would be cut out when the text is read back. */
const LONGEST_INLINE = LONGEST_KEPT_PAYLOAD / 2;
/** The most items of a constant that is really a list, such as of dimensions or of scales. */
const LONGEST_LIST = 1 << 16;
const LONGEST_DENSE_ARRAY = 1 << 20;

export const isDense = ({ kind }: Entry): boolean => kind === "DenseIntOrFPElementsAttr" || kind === "TensorAttr";

/** Undefined unless the constant's type has a static shape. */
export function shapeOf(constant: Entry): number[] | undefined {
  const type = constant.field("entry", "type");
  const shape = type.encoding?.fields.shape ? type.list("signed", "shape").map(Number) : undefined;
  return shape?.every((size) => size >= 0) ? shape : undefined;
}

/** The other sizes may multiply to infinity, and that times 0 is NaN. */
const countOf = (shape: readonly number[]): number => (shape.includes(0) ? 0 : product(shape));

/** The elements in some bytes: `count` of them, or one if the constant is a splat. */
interface Elements {
  readonly count: number;
  /** Booleans may be packed eight to a byte, so their bytes say different things to different versions of MLIR. */
  readonly isBoolean: boolean;
  literals(): string[];
}

function elementsIn(entry: Entry, element: string, count: number): Elements | undefined {
  const data = entry.field("blob", "raw_data");
  const part = /^complex<(\w+)>$/.exec(element)?.[1];
  const type = numberType(part ?? element);
  if (!type || type.bits === 0) return undefined;
  const isBoolean = type.bits === 1 && !part;
  // The size of a tf32 has changed between versions.
  const partBytes = element === "tf32" && [4, 4 * count].includes(data.length) ? 4 : Math.ceil(type.bits / 8);
  const itemBytes = part ? 2 * partBytes : partBytes;
  const isPacked = isBoolean && count > 1 && data.length === Math.ceil(count / 8);
  const stored = isPacked ? count : data.length / itemBytes;
  if (stored !== count && stored !== 1) return undefined;
  const literals = () => {
    const bytes = data.read(0, data.length);
    const number = (start: number) => type.literal(patternAt(bytes, start, partBytes));
    return Array.from({ length: Math.min(stored, count) }, (_, at) => {
      if (isPacked) return type.literal(BigInt((bytes[at >> 3] ?? 0) >> (at & 7)));
      return part ? `(${number(at * itemBytes)},${number(at * itemBytes + partBytes)})` : number(at * itemBytes);
    });
  };
  return { count: stored, isBoolean, literals };
}

function elementsOf(constant: Entry, speller: Speller): Elements | undefined {
  const shape = isDense(constant) ? shapeOf(constant) : undefined;
  return shape && elementsIn(constant, speller.field(constant.field("entry", "type"), "element_type"), countOf(shape));
}

/** The literal of every element of a short constant, with a splat repeated. */
export function listOf(constant: Entry, speller: Speller): string[] | undefined {
  const elements = elementsOf(constant, speller);
  const count = elements ? countOf(shapeOf(constant) ?? []) : Infinity;
  if (!elements || count > LONGEST_LIST) return undefined;
  const literals = elements.literals();
  const all = literals.length === count ? literals : new Array<string>(count).fill(literals[0] ?? "");
  speller.counted(all.join());
  return all;
}

export function denseElements(constant: Entry, speller: Speller, longest = LONGEST_INLINE): string | undefined {
  const [elements, shape] = [elementsOf(constant, speller), shapeOf(constant)];
  if (!elements || !shape) return undefined;
  const { count, isBoolean } = elements;
  const data = constant.field("blob", "raw_data");
  const typed = (value: string) => `${value} : ${speller.field(constant, "type")}`;
  const isShort = count <= (isBoolean ? longest : MOST_DECIMALS) && shape.length <= MOST_NESTED;
  if (count <= 1 || isShort) return typed(`dense<${nestedItems(elements.literals(), shape)}>`);
  if (isBoolean) return typed(ELIDED);
  if (data.length <= longest) return typed(`dense<${hexLiteral(data.read(0, data.length))}>`);
  return typed(speller.text.resource(`weights_${speller.text.freshNumber()}`, data));
}

const number: Spelling = (entry, speller) => {
  const text = speller.field(entry, "type");
  const type = numberType(text);
  const pattern = type && readPattern(entry.field("rest", "value"), type.bits);
  if (!type || pattern === undefined) return undefined;
  return text === "i1" ? type.literal(pattern) : `${type.literal(pattern)} : ${text}`;
};

const strings: Spelling = (entry, speller) => {
  const shape = shapeOf(entry);
  if (!shape) return undefined;
  const from = entry.field("rest", "raw_string_data");
  const count = entry.field("varint", "is_splat") ? 1 : countOf(shape);
  const isShort = count <= 1 || (count <= LONGEST_INLINE && shape.length <= MOST_NESTED);
  const next = () => speller.string(entry, from.item(entry.tables.strings, "string"));
  const items = isShort ? from.list(next, count) : undefined;
  const isKnown = items?.every((item) => item !== undefined);
  return `${isKnown ? `dense<${nestedItems(items, shape)}>` : ELIDED} : ${speller.field(entry, "type")}`;
};

const sparse: Spelling = (entry, speller) => {
  const [indices, values] = ["indices", "values"].map(
    (name) => /^dense<(.*)> : /.exec(speller.field(entry, name))?.[1],
  );
  const isWritten = indices !== undefined && values !== undefined && !indices.startsWith('"');
  const body = values === "" ? "" : `${indices}, ${values}`;
  return `${isWritten ? `sparse<${body}>` : ELIDED} : ${speller.field(entry, "type")}`;
};

export const CONSTANTS: Spellings = {
  DenseArrayAttr: (entry, speller) => {
    const [element, size] = [speller.field(entry, "element_type"), entry.field("varint", "size")];
    const elements = size <= LONGEST_DENSE_ARRAY ? elementsIn(entry, element, size) : undefined;
    return elements?.count === size ? denseArray(element, elements.literals()) : undefined;
  },
  DenseIntOrFPElementsAttr: denseElements,
  DenseResourceElementsAttr: (entry, speller) => {
    const { name, data } = entry.field("resource", "raw_handle");
    const value = data ? speller.text.resource(identifier(name), data) : `dense_resource<${identifier(name)}>`;
    return `${value} : ${speller.field(entry, "type")}`;
  },
  DenseStringElementsAttr: strings,
  FloatAttr: number,
  IntegerAttr: number,
  SparseElementsAttr: sparse,
  TensorAttr: denseElements,
};
