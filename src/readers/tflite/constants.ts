// The ops that stand for tensors which no operator computes.
import { product } from "../../ast/numbers.ts";
import type { RandomAccess } from "../../source/generated.ts";
import type { GeneratedText } from "../binary/generated-text.ts";
import { ELIDED, floatLiteral, hexLiteral, MOST_NESTED, nestedItems, tensorType } from "../binary/literals.ts";
import type { FlatTable } from "./flat-table.ts";
import type { Tensor } from "./model.ts";
import { elementFor, quantizationOf, storedType } from "./tensor-types.ts";

/** Shapes, axes and paddings are shorter than this. Anything longer is weights, and is left in the file. */
const LONGEST_INLINE = 256;

const ITEMS: Readonly<Record<string, (bytes: Buffer, index: number) => unknown>> = {
  i1: (bytes, index) => bytes[index] !== 0,
  i8: (bytes, index) => bytes.readInt8(index),
  ui8: (bytes, index) => bytes.readUint8(index),
  i16: (bytes, index) => bytes.readInt16LE(2 * index),
  i32: (bytes, index) => bytes.readInt32LE(4 * index),
  i64: (bytes, index) => bytes.readBigInt64LE(8 * index),
  f32: (bytes, index) => floatLiteral(bytes.readFloatLE(4 * index), "f32"),
};

/** The bytes that a dense constant of this type and shape has. Undefined for strings. */
export function bytesNeeded(tensor: Tensor): number | undefined {
  const bits = elementFor(tensor.type)?.bits;
  return bits && Math.ceil((product(tensor.shape) * bits) / 8);
}

function literalOf(tensor: Tensor, bytes: Buffer): string {
  const read = ITEMS[storedType(tensor.type)];
  if (!read) return hexLiteral(bytes);
  const items = Array.from({ length: product(tensor.shape) }, (_, index) => String(read(bytes, index)));
  return nestedItems(items, tensor.shape);
}

function elementsOf(tensor: Tensor, data: RandomAccess, text: GeneratedText): string {
  const bits = elementFor(tensor.type)?.bits ?? 0;
  // The runtime ignores any bytes beyond these.
  const needed = bytesNeeded(tensor) ?? 0;
  // Narrower elements are packed, which MLIR's are not.
  if (tensor.sparsity || bits < 8 || !(needed > 0) || data.length < needed) return ELIDED;
  if (needed > LONGEST_INLINE || tensor.shape.length > MOST_NESTED)
    return text.resource(`buffer_${tensor.buffer}`, data);
  const bytes = data.read(0, needed);
  return bytes.length === needed ? `dense<${literalOf(tensor, bytes)}>` : ELIDED;
}

function sparsityOf(table: FlatTable): string {
  const dimensions = table
    .tables("dim_metadata")
    .map((each) => `${each.enumName("format")} ${each.number("dense_size")}`);
  const lists = ["traversal_order", "block_map"].map((name) => `${name} = [${table.numbers(name).join(", ")}]`);
  return `#tfl.sparsity_parameter<${lists.join(", ")}, dim_metadata = [${dimensions.join(", ")}]>`;
}

function marksOf(tensor: Tensor): string[] {
  const { details, scales = [], axis = 0 } = quantizationOf(tensor) ?? {};
  return [
    ...(scales.length === 1 && axis !== 0 ? [`tfl.quantized_dimension = ${axis} : i32`] : []),
    ...(tensor.isVariable ? ["tfl.is_variable"] : []),
    ...(tensor.isExternal ? ["tfl.is_external"] : []),
    ...(details?.fields.block_size ? [`tfl.block_size = ${details.number("block_size")} : i32`] : []),
  ];
}

/** A tensor without data here, such as the state of an LSTM, is a `tfl.external_const`: its values are not known. */
export function sourceOp(tensor: Tensor, type: string, text: GeneratedText): { name: string; attributes: string[] } {
  const { data, sparsity, shape } = tensor;
  const attributes = marksOf(tensor);
  if (!data || !elementFor(tensor.type) || shape.some((size) => size < 0))
    return { name: "tfl.external_const", attributes };
  const stored = storedType(tensor.type);
  const isQuantized = quantizationOf(tensor) !== undefined;
  if (isQuantized) attributes.push(`qtype = ${type}`);
  attributes.push(`value = ${elementsOf(tensor, data, text)} : ${tensorType(shape, stored)}`);
  if (sparsity) {
    const count = Math.floor((data.length * 8) / (elementFor(tensor.type)?.bits ?? 8));
    attributes.push(
      `s_param = ${sparsityOf(sparsity)}`,
      `compressed_data = ${ELIDED} : ${tensorType([count], stored)}`,
    );
  }
  return { name: `tfl.pseudo_${sparsity ? "sparse_" : ""}${isQuantized ? "q" : ""}const`, attributes };
}
