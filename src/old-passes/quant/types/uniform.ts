import type { Value } from "../../../ast/operation.ts";
import { dataTypeOf, quantizedElementOf, storageName } from "../../../ast/type-queries.ts";
import type { QuantizedStorage, QuantizedType } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
import { typeFault } from "./validity.ts";

type UniformType = QuantizedType & { readonly storage: QuantizedStorage };

const isSound = memoize((type: QuantizedType): boolean => !typeFault(type) && !type.scales.some(Number.isNaN));

/** A value's quantized element type, unless that has a finding of its own. */
export function soundTypeOf(value: Value | undefined): QuantizedType | undefined {
  const type = quantizedElementOf(value?.type);
  return type && isSound(type) ? type : undefined;
}

const isUniform = (type: QuantizedType): type is UniformType =>
  type.scheme === "per-tensor" || type.scheme === "per-axis";

/** The same, for the per-tensor and per-axis types that kernels compute with. */
export function uniformTypeOf(value: Value | undefined): UniformType | undefined {
  const type = soundTypeOf(value);
  return type && isUniform(type) ? type : undefined;
}

/** The parameters of a value that has just one scale. */
export function perTensorOf(value: Value | undefined) {
  const type = uniformTypeOf(value);
  if (type?.scales.length !== 1) return undefined;
  const {
    storage,
    scales: [scale = 0],
    zeroPoints: [zeroPoint = 0],
  } = type;
  const range: [number, number] = [(storage.min - zeroPoint) * scale, (storage.max - zeroPoint) * scale];
  return { storage, scale, zeroPoint, range };
}

/** What a value's elements are stored as: `i8` or `u8` for a quantized type, and else the element type itself. */
export function storedAs(value: Value | undefined): string | undefined {
  const element = dataTypeOf(value);
  if (element?.kind === "integer" || element?.kind === "float") return element.text;
  const storage = soundTypeOf(value)?.storage;
  return storage && storageName(storage);
}
