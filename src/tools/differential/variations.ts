import { mapSlots, type Slot, type Specimen, slotsOf } from "./specimen.ts";

const COMMON_ELEMENTS = [
  ...["i1", "i4", "i8", "i16", "i32", "i64", "ui4", "ui8", "ui16", "ui32", "ui64", "si32", "index"],
  ...["f8E4M3FN", "f8E5M2", "f16", "bf16", "f32", "f64", "complex<f32>", "complex<f64>"],
];

const PER_TENSOR = "!quant.uniform<i8:f32,0.5>";
const PER_AXIS = "!quant.uniform<i8:f32:0,{0.5,0.25}>";

const TF_TYPES = [
  "string",
  "resource",
  "variant",
  "qint8",
  "quint8",
  "qint16",
  "quint16",
  "qint32",
  "f32ref",
  "int32ref",
];

export const TF_ELEMENTS = [...COMMON_ELEMENTS, ...TF_TYPES.map((name) => `!tf_type.${name}`), PER_TENSOR];

const OTHER_QUANTIZATIONS = [
  ...["i8:f32,0.25", "i8:f32,0.5:3", "u8:f32,0.5", "i8<-127:127>:f32,0.5", "i8:f16,0.5", "i8:f32,0.5:200"],
  ...[
    "i4:f32,0.5",
    "i7:f32,0.5",
    "si8:f32,0.5",
    "ui8:f32,0.5",
    "i32:f32,0.5",
    "i8:f32:1,{0.5,0.25}",
    "i8:f32:0,{0.5:1,0.125}",
  ],
];

export const HLO_ELEMENTS = [
  ...[...COMMON_ELEMENTS, "i2", "f4E2M1FN", "f8E8M0FNU", "tf32", "complex<f16>", PER_TENSOR, PER_AXIS],
  ...OTHER_QUANTIZATIONS.map((body) => `!quant.uniform<${body}>`),
];

/** StableHLO treats each of these by rules of its own, so an op that takes one is varied from there too. */
export const HLO_STARTING_POINTS = ["i32", PER_TENSOR, PER_AXIS];

export const replaceElement = (specimen: Specimen, from: string, to: string): Specimen =>
  mapSlots(specimen, (slot) => (slot.element === from ? { ...slot, element: to } : slot));

function oneSlotAtATime(seed: Specimen, change: (slot: Slot) => Slot[]): Specimen[] {
  return slotsOf(seed).flatMap((slot, index) =>
    change(slot).map((changed) => mapSlots(seed, (each, at) => (at === index ? changed : each))),
  );
}

/** Each element type of the seed changed wherever it stands, and then in one tensor at a time. */
export function elementVariations(seed: Specimen, elements: readonly string[]): Specimen[] {
  const present = new Set(slotsOf(seed).map(({ element }) => element));
  return [
    ...[...present].flatMap((from) => elements.map((to) => replaceElement(seed, from, to))),
    ...oneSlotAtATime(seed, (slot) => elements.map((element) => ({ ...slot, element }))),
  ];
}

/** Every way to replace one match of a pattern. */
export function rewrites(
  text: string,
  pattern: RegExp,
  replacements: (match: string) => readonly (string | number)[],
): string[] {
  return [...text.matchAll(pattern)].flatMap(({ 0: match, index }) =>
    replacements(match).map((each) => text.slice(0, index) + each + text.slice(index + match.length)),
  );
}

function otherShapes(shape: string): string[] {
  if (shape === "*x") return ["", "2x", "?x", "2x2x", "2x2x2x2x"];
  return [
    "*x",
    `${shape}1x`,
    shape.replace(/[\d?]+x$/, ""),
    ...rewrites(shape, /\d+/g, (size) => ["?", 0, 1, Number(size) + 1]),
  ];
}

const ATTRIBUTE_INTEGER = /(?<![\w.])\d+(?![\w.])/g;

/** One shape, or one integer of an attribute, changed. */
export function shapeVariations(seed: Specimen): Specimen[] {
  const numbers = rewrites(seed.attributes, ATTRIBUTE_INTEGER, (text) => [
    -1,
    0,
    Number(text) - 1,
    Number(text) + 1,
    7,
  ]);
  return [
    ...oneSlotAtATime(seed, (slot) => otherShapes(slot.shape).map((shape) => ({ ...slot, shape }))),
    ...numbers.map((attributes) => ({ ...seed, attributes })),
  ];
}
