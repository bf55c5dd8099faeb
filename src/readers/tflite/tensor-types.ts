import { scaleAndZeroPoint } from "../binary/dialect-literals.ts";
import { floatLiteral, tensorType } from "../binary/literals.ts";
import type { Quantization, Tensor } from "./model.ts";
import { enumName } from "./schema.ts";

interface Element {
  readonly mlir: string;
  /** Absent where elements have no fixed size. */
  readonly bits?: number;
}

const ELEMENTS: Readonly<Record<string, Element>> = {
  FLOAT8_E4M3FN: { mlir: "f8E4M3FN", bits: 8 },
  FLOAT8_E5M2: { mlir: "f8E5M2", bits: 8 },
  BFLOAT16: { mlir: "bf16", bits: 16 },
  BOOL: { mlir: "i1", bits: 8 },
  COMPLEX64: { mlir: "complex<f32>", bits: 64 },
  COMPLEX128: { mlir: "complex<f64>", bits: 128 },
  STRING: { mlir: "!tf_type.string" },
  RESOURCE: { mlir: "!tf_type.resource" },
  VARIANT: { mlir: "!tf_type.variant" },
};

const PREFIXES: Readonly<Record<string, string>> = { FLOAT: "f", INT: "i", UINT: "ui" };

/** The element type for a value of the schema's `TensorType`. Undefined for one that is newer than the schema. */
export function elementFor(type: number): Element | undefined {
  const name = enumName("TensorType", type) ?? "";
  const [, kind = "", bits] = /^(FLOAT|U?INT)(\d+)$/.exec(name) ?? [];
  return bits ? { mlir: `${PREFIXES[kind]}${bits}`, bits: Number(bits) } : ELEMENTS[name];
}

/** The element type without its quantization. */
export const storedType = (type: number): string => elementFor(type)?.mlir ?? `!tflite.type_${type & 0xff}`;

/** The runtime ignores the scales of a tensor that holds no integers. */
export const quantizationOf = (tensor: Tensor): Quantization | undefined =>
  /^u?i(?!1$)\d+$/.test(storedType(tensor.type)) ? tensor.quantization : undefined;

export const isPerAxis = (tensor: Tensor): boolean => (quantizationOf(tensor)?.scales.length ?? 0) > 1;

/** The element type, with the file's own scales and zero points. */
export function elementType(tensor: Tensor): string {
  const quantization = quantizationOf(tensor);
  if (!quantization) return storedType(tensor.type);
  const { scales, zeroPoints, axis } = quantization;
  const storage = storedType(tensor.type).replace("ui", "u");
  // Blockwise scales are tensors of their own, as large as weights.
  if (scales.length === 0) return `!quant.any<${storage}:f32>`;
  const pairs = scales.map((scale, at) => {
    const zeroPoint = zeroPoints[at] ?? zeroPoints[0];
    return scaleAndZeroPoint(floatLiteral(scale, "f64"), zeroPoint ? BigInt(zeroPoint) : undefined);
  });
  return `!quant.uniform<${storage}:f32${pairs.length === 1 ? `, ${pairs[0]}` : `:${axis}, {${pairs.join(",")}}`}>`;
}

/** Undefined where the file does not give the rank. */
function shapeOf(tensor: Tensor): readonly number[] | undefined {
  const { shape, signature, data, hasRank } = tensor;
  if (data) return shape;
  if (signature.length === 0) return shape.length > 0 || hasRank ? shape : undefined;
  // The loader counts scales against `shape`, so a wrong count must not hide behind a dynamic size.
  const { scales = [], axis = 0 } = quantizationOf(tensor) ?? {};
  const counted = shape[axis];
  return signature.map((size, at) =>
    at === axis && scales.length > 1 && counted !== scales.length ? (counted ?? size) : size,
  );
}

export const typeWith = (tensor: Tensor, element: string): string => tensorType(shapeOf(tensor), element);
