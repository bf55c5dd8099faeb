// What MLIR's parser demands of a `!quant` type, beyond its grammar.

import { floatFormat } from "../../../ast/float-formats.ts";
import { storageRange } from "../../../ast/make-type.ts";
import { showType, storageName } from "../../../ast/type-queries.ts";
import type { QuantizedType, Type } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
import { showApart, showReal } from "../../../diagnostics/real-numbers.ts";
import { ofChannel } from "../wording.ts";

export interface TypeFault {
  readonly kind: "storage" | "expressed" | "scale" | "axis" | "calibration";
  readonly message: string;
  readonly help: string;
}

const WIDEST_STORAGE = 32;

/** The least and the greatest positive value of the floats that have no IEEE-style format. */
const OTHER_FLOAT_RANGES = new Map<string, readonly [number, number]>([
  ["f4E2M1FN", [0.5, 6]],
  ["f6E2M3FN", [0.125, 7.5]],
  ["f6E3M2FN", [0.0625, 28]],
  ["f8E4M3B11FNUZ", [2 ** -13, 30]],
  ["f8E4M3FN", [2 ** -9, 448]],
  ["f8E4M3FNUZ", [2 ** -10, 240]],
  ["f8E5M2FNUZ", [2 ** -17, 57344]],
  ["f8E8M0FNU", [2 ** -127, 2 ** 127]],
]);

function positiveRange(float: Type): readonly [number, number] {
  const format = floatFormat(float);
  if (format) return [format.smallestSubnormal, format.largest];
  return OTHER_FLOAT_RANGES.get(float.text) ?? [0, Number.POSITIVE_INFINITY];
}

function storageFault({ storage }: QuantizedType): TypeFault | undefined {
  if (!storage) return undefined;
  const { signed, width, min, max } = storage;
  const name = storageName(storage);
  const fault = (message: string, help: string): TypeFault => ({ kind: "storage", message, help });
  if (width < 1 || width > WIDEST_STORAGE) {
    const help =
      width === 64 ? "use i32 storage, or a plain i64 tensor for a 64-bit bias" : "use i8, i16 or i32 storage";
    return fault(`quantized storage type ${name} is not allowed: it must have 1 to ${WIDEST_STORAGE} bits`, help);
  }
  const full = storageRange(signed, width);
  const range = `storage range ${min}:${max} of a quantized type`;
  if (min < full.min || max > full.max) {
    const wantsUnsigned = signed && min >= 0 && max <= 2 * full.max + 1;
    const help = wantsUnsigned ? `use u${width} storage` : `narrow the range, or use a storage type that holds it`;
    return fault(`${range} does not fit ${name}, which holds ${full.min} to ${full.max}`, help);
  }
  if (min < max) return undefined;
  return fault(
    `${range} is empty: its minimum must be below its maximum`,
    `write the lower limit first, as in ${name}<${full.min}:${full.max}>`,
  );
}

function expressedFault({ expressed }: QuantizedType): TypeFault | undefined {
  if (!expressed || expressed.kind === "float") return undefined;
  return {
    kind: "expressed",
    message: `expressed type of a quantized type is ${showType(expressed)}, but must be a float type`,
    help: "name the float type that the stored integers stand for, such as f32",
  };
}

function axisFault({ axis, blocks = [] }: QuantizedType): TypeFault | undefined {
  const negative = [axis ?? 0, ...blocks.map((block) => block.axis)].find((each) => each < 0);
  if (negative !== undefined) {
    const message = `quantized axis is ${negative}, but must not be negative`;
    return { kind: "axis", message, help: "count the axis from the front of the shape" };
  }
  const empty = blocks.find(({ size }) => size <= 0);
  if (!empty) return undefined;
  const message = `block size of quantized axis ${empty.axis} is ${empty.size}, but must be positive`;
  return { kind: "axis", message, help: "give the number of elements that share one scale, or leave the axis out" };
}

function scaleFault({ scales, expressed }: QuantizedType): TypeFault | undefined {
  if (!expressed) return undefined;
  const [least, greatest] = positiveRange(expressed);
  const channel = scales.findIndex((each) => each < least || each > greatest);
  const scale = scales[channel];
  if (scale === undefined) return undefined;
  const [found] = showApart(scale, scale < least ? least : greatest);
  const limits = `${expressed.text} allows ${showReal(least, 3)} to ${showReal(greatest)}`;
  const representable = scale > 0 && Number.isFinite(scale) && expressed.text !== "f32";
  return {
    kind: "scale",
    message: `quantization scale${ofChannel(channel, scales.length)} is ${found}, but the expressed type ${limits}`,
    help: representable
      ? "use a wider expressed type, or rescale the tensor"
      : "give the tensor a finite range of some width; one that is constant in calibration can take any positive scale",
  };
}

function calibrationFault({ calibratedRange }: QuantizedType): TypeFault | undefined {
  if (!calibratedRange || !(calibratedRange[0] >= calibratedRange[1])) return undefined;
  const range = calibratedRange.map((limit) => showReal(limit)).join(":");
  return {
    kind: "calibration",
    message: `calibrated range ${range} is empty: its minimum must be below its maximum`,
    help: "calibrate on data that varies, or widen the range",
  };
}

/** The first thing for which MLIR would refuse to read the type. */
export const typeFault = memoize(
  (type: QuantizedType): TypeFault | undefined =>
    storageFault(type) ?? expressedFault(type) ?? axisFault(type) ?? scaleFault(type) ?? calibrationFault(type),
);
