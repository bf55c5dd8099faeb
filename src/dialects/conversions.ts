import { dialectOf } from "../ast/navigation.ts";
import type { Type } from "../ast/types.ts";

/** The ops by which a dialect turns one element type into another. */
export interface Conversions {
  readonly cast: string;
  readonly quantize?: string;
  readonly dequantize?: string;
}

const hloConversions = (dialect: string): Conversions => ({
  cast: `${dialect}.convert`,
  quantize: `${dialect}.uniform_quantize`,
  dequantize: `${dialect}.uniform_dequantize`,
});

const CONVERSIONS = new Map<string, Conversions>([
  ["tf", { cast: "tf.Cast", quantize: "tf.UniformQuantize", dequantize: "tf.UniformDequantize" }],
  ["tfl", { cast: "tfl.cast", quantize: "tfl.quantize", dequantize: "tfl.dequantize" }],
  ["stablehlo", hloConversions("stablehlo")],
  ["chlo", hloConversions("stablehlo")],
  ["mhlo", hloConversions("mhlo")],
  ["tosa", { cast: "tosa.cast" }],
]);

export const conversionsFor = (opName: string): Conversions | undefined => CONVERSIONS.get(dialectOf(opName));

export const isNumber = (type: Type): boolean => ["float", "integer", "complex", "index"].includes(type.kind);

/** arith has an op for each pair of kinds. Its integers have no sign, so only a float has one right conversion. */
function arithConversion(from: Type, to: Type): string | undefined {
  if (from.kind !== "float" || to.kind !== "float" || from.width === to.width) return undefined;
  return from.width < to.width ? "arith.extf" : "arith.truncf";
}

/** The op that converts a value beside an op of this name, and needs no other operand. */
export function convertingOp(opName: string, from: Type, to: Type): string | undefined {
  if (["arith", "math"].includes(dialectOf(opName))) return arithConversion(from, to);
  const { cast, quantize, dequantize } = conversionsFor(opName) ?? {};
  if (isNumber(from) && isNumber(to)) return cast;
  // TensorFlow's own ops take the scales as operands.
  if (dialectOf(opName) === "tf") return undefined;
  if (from.kind === "quantized" && to.kind === "float") return dequantize;
  return to.kind === "quantized" && (from.kind === "float" || from.kind === "quantized") ? quantize : undefined;
}
