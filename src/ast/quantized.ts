// Queries on the quantized element type of a value. A type that is invalid, or has a NaN scale, counts as unknown.

import { memoize } from "../collections/memoize.ts";
import { isValidQuantized } from "./quantized-limits.ts";
import { dataTypeOf, quantizedElementOf, storageName } from "./type-queries.ts";
import type { QuantizedStorage, QuantizedType, Type } from "./types.ts";

type Typed = { readonly type: Type } | undefined;

export type UniformType = QuantizedType & { readonly storage: QuantizedStorage };

const isSound = memoize((type: QuantizedType): boolean => isValidQuantized(type) && !type.scales.some(Number.isNaN));

export function soundTypeOf(value: Typed): QuantizedType | undefined {
  const type = quantizedElementOf(value?.type);
  return type && isSound(type) ? type : undefined;
}

/** Only the per-tensor and per-axis types, which are those that kernels compute with. */
export function uniformTypeOf(value: Typed): UniformType | undefined {
  const type = soundTypeOf(value);
  return type?.scheme === "per-tensor" || type?.scheme === "per-axis" ? (type as UniformType) : undefined;
}

/** The parameters of a value that has just one scale, and the range of real numbers that it can hold. */
export function perTensorOf(value: Typed) {
  const type = uniformTypeOf(value);
  if (type?.scales.length !== 1) return undefined;
  const [storage, scale = 0, zeroPoint = 0] = [type.storage, type.scales[0], type.zeroPoints[0]];
  const range: [number, number] = [(storage.min - zeroPoint) * scale, (storage.max - zeroPoint) * scale];
  return { storage, scale, zeroPoint, range };
}

/** What a value's elements are stored as: such as `i8` or `u8` for a quantized type, and else the element type itself. */
export function storedAs(value: Typed): string | undefined {
  const element = dataTypeOf(value);
  if (element?.kind === "integer" || element?.kind === "float") return element.text;
  const storage = soundTypeOf(value)?.storage;
  return storage && storageName(storage);
}
