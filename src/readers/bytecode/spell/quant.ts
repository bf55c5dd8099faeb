import { scaleAndZeroPoint } from "../../binary/dialect-literals.ts";
import { floatLiteral, MOST_NESTED, nested } from "../../binary/literals.ts";
import type { Entry } from "../entry.ts";
import type { Speller, Spelling, Spellings } from "../speller.ts";
import { listOf, shapeOf } from "./constants.ts";

const IS_SIGNED = 1;

/** Such as `i8<-127:127>:f32`. The range is left out where it is all that the storage type holds. */
function storage(type: Entry, speller: Speller): string {
  const stored = speller.field(type, "storage_type");
  const width = /^[su]?i(\d\d?)$/.exec(stored)?.[1];
  const isSigned = (type.field("varint", "flags") & IS_SIGNED) !== 0;
  const [min, max] = [type.field("signed", "storage_type_min"), type.field("signed", "storage_type_max")];
  const count = 1n << BigInt(width ?? 0);
  const lowest = isSigned ? -count / 2n : 0n;
  const range = width && min === lowest && max === lowest + count - 1n ? "" : `<${min}:${max}>`;
  const expressed = type.optional("entry", "expressed_type");
  return `${width ? (isSigned ? "i" : "u") + width : stored}${range}${expressed ? `:${speller.of(expressed)}` : ""}`;
}

const decimal = (value: number): string => floatLiteral(value, "f64");

const any: Spelling = (type, speller) => `!quant.any<${storage(type, speller)}>`;

export const QUANT: Spellings = {
  AnyQuantizedType: any,
  AnyQuantizedTypeWithExpressedType: any,
  CalibratedQuantizedType: (type, speller) => {
    const range = ["min", "max"].map((name) => decimal(type.field("f64", name))).join(":");
    return `!quant.calibrated<${speller.field(type, "expressed_type")}<${range}>>`;
  },
  UniformQuantizedType: (type, speller) => {
    const parameters = scaleAndZeroPoint(decimal(type.field("f64", "scale")), type.field("signed", "zero_point"));
    return `!quant.uniform<${storage(type, speller)}, ${parameters}>`;
  },
  UniformQuantizedPerAxisType: (type, speller) => {
    const zeroPoints = type.list("signed", "zero_points");
    const parameters = type.list("f64", "scales").map((scale, at) => scaleAndZeroPoint(decimal(scale), zeroPoints[at]));
    const axis = type.field("varint", "quantized_dimension");
    return `!quant.uniform<${storage(type, speller)}:${axis}, {${parameters.join(",")}}>`;
  },
  UniformQuantizedSubChannelType: (type, speller) => {
    const [scales, zeroPoints] = ["scales", "zero_points"].map((name) => listOf(type.field("entry", name), speller));
    const shape = scales && shapeOf(type.field("entry", "scales"));
    if (!scales || !zeroPoints || !shape || shape.length > MOST_NESTED) return undefined;
    const sizes = type.list("signed", "block_sizes");
    const blocks = type.list("signed", "quantized_dimensions").map((axis, at) => `${axis}:${sizes[at]}`);
    const parameters = scales.map((scale, at) => scaleAndZeroPoint(scale, zeroPoints[at]));
    return `!quant.uniform<${storage(type, speller)}:{${blocks.join(", ")}}, ${nested(parameters, shape, "{}")}>`;
  },
};
