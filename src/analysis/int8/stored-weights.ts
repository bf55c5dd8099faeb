// The numbers in a quantized constant. Of large weights only a sample is read.

import { expandedSplat } from "../../ast/elements.ts";
import { definingOp } from "../../ast/navigation.ts";
import { product } from "../../ast/numbers.ts";
import type { Module, Value } from "../../ast/operation.ts";
import { type UniformType, uniformTypeOf } from "../../ast/quantized.ts";
import { elementCount, shapeOf, storageName } from "../../ast/type-queries.ts";
import { writtenValues } from "../constants.ts";

/** How many elements may be read: enough to see that a layer is healthy, and enough to say that it is not. */
export const GLANCE = 1 << 13;
export const STUDY = 1 << 22;

const FEWEST_CHANNELS = 5;

/** The weights of one output channel, as real numbers without their signs. */
export interface Channel {
  readonly largest: number;
  readonly sum: number;
  /** The largest, in steps. */
  readonly largestStored: number;
}

type ReadElements = (start: number, count: number) => ArrayLike<number>;

const ARRAYS: Readonly<Record<string, new (bytes: ArrayBuffer) => ArrayLike<number>>> = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  i32: Int32Array,
};

/** Undefined where the numbers are elided, packed or sparse. */
function readerOf(value: Value, { storage }: UniformType, module: Module): ReadElements | undefined {
  const constant = definingOp(value);
  const attribute = constant?.name === "tfl.pseudo_qconst" ? constant.attributes.get("value") : undefined;
  if (attribute?.kind !== "elements") return undefined;
  if (attribute.content.form === "elided") {
    const data = module.resources?.get(attribute.content.resource ?? "");
    const Elements = ARRAYS[storageName(storage)];
    const size = storage.width / 8;
    return (
      data && Elements && ((start, count) => new Elements(new Uint8Array(data.read(start * size, count * size)).buffer))
    );
  }
  const written = writtenValues(attribute);
  const values = written?.length === 1 ? expandedSplat(written, elementCount(value.type) ?? Infinity) : written;
  // A dump writes unsigned storage in a signless type, which reads as signed.
  const stored = (each: number) => (each < 0 && !storage.signed ? each + 2 ** storage.width : each);
  return values && ((start, count) => values.slice(start, start + count).map(stored));
}

/** Channels that are evenly spread along an axis, with about `budget` elements in all. */
export function sampleChannels(
  value: Value | undefined,
  axis: number,
  module: Module,
  budget: number,
): Channel[] | undefined {
  const [type, shape] = [uniformTypeOf(value), shapeOf(value?.type)];
  const [read, count] = [value && type && readerOf(value, type, module), elementCount(value?.type)];
  const channels = shape?.[axis];
  if (!type || !shape || !read || !count || !channels) return undefined;
  if (type.scales.length > 1 && (type.axis !== axis || type.scales.length !== channels)) return undefined;
  const [outer, inner] = [product(shape.slice(0, axis)), product(shape.slice(axis + 1))];
  // Along a later axis the channels are interleaved, and all must be read to see one.
  if ((outer > 1 ? count : inner) > STUDY) return undefined;
  const whole = outer > 1 || count <= budget ? read(0, count) : undefined;
  const sampled = Math.min(channels, Math.max(FEWEST_CHANNELS, Math.floor((budget * channels) / count)));
  return Array.from({ length: sampled }, (_, index) => {
    const channel = Math.floor((index * channels) / sampled);
    const own = type.scales.length > 1 ? channel : 0;
    const [scale, zeroPoint] = [type.scales[own] ?? 0, type.zeroPoints[own] ?? 0];
    const elements = whole ?? read(channel * inner, inner);
    let [largest, sum] = [0, 0];
    for (let row = 0; row < outer; row++) {
      const start = whole ? (row * channels + channel) * inner : 0;
      for (let at = start; at < start + inner; at++) {
        const size = Math.abs((elements[at] ?? zeroPoint) - zeroPoint);
        sum += size;
        if (size > largest) largest = size;
      }
    }
    return { largest: largest * scale, sum: sum * scale, largestStored: largest };
  });
}

/** The sizes of the first elements of a constant with one scale, as real numbers. */
export function sampleSizes(value: Value | undefined, module: Module): number[] | undefined {
  const type = uniformTypeOf(value);
  if (!value || type?.scales.length !== 1) return undefined;
  const [scale = 0, zeroPoint = 0] = [type.scales[0], type.zeroPoints[0]];
  const elements = readerOf(value, type, module)?.(0, Math.min(GLANCE, elementCount(value.type) ?? 0));
  return elements && Array.from(elements, (stored) => Math.abs(stored - zeroPoint) * scale);
}

/** The most that any weight of each channel can be, going by the type alone. */
export const channelLimits = ({ storage, scales, zeroPoints }: UniformType): number[] =>
  scales.map((scale, at) => scale * Math.max(storage.max - (zeroPoints[at] ?? 0), (zeroPoints[at] ?? 0) - storage.min));

export const medianOf = (numbers: readonly number[]): number =>
  Float64Array.from(numbers).sort()[numbers.length >> 1] ?? Number.NaN;

export const greatestOf = (numbers: readonly number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0);
