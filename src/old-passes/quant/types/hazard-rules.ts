// Faults of a quantized type that MLIR's parser lets through.

import { storageText } from "../../../ast/make-type.ts";
import { dialectOf } from "../../../ast/navigation.ts";
import type { Module } from "../../../ast/operation.ts";
import { shapeOf } from "../../../ast/type-queries.ts";
import type { QuantizedType, Shape } from "../../../ast/types.ts";
import { append } from "../../../collections/append.ts";
import { showReal } from "../../../diagnostics/real-numbers.ts";
import { examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { quantized } from "../examples.ts";
import { ofChannel } from "../wording.ts";
import { aliasRemark } from "./alias.ts";
import { type Holder, holdersByElement, nameOf, placeOf } from "./holders.ts";
import { shapeMisfit } from "./shape-fit.ts";
import { typeFault } from "./validity.ts";

const declaration = (parameters: string) => `func.func private @consume(${quantized("3", "i8", parameters)})`;

/** The types that MLIR can read, each once however it is spelled. */
function readableTypes({ quantizedTypes }: Module): QuantizedType[] {
  const types = new Map(quantizedTypes.map(({ type }) => [type.text, type]));
  return [...types.values()].filter((type) => !typeFault(type));
}

const holdersOf = (module: Module, type: QuantizedType) => holdersByElement(module).get(type.text) ?? [];

/** Where the verifier of one of these dialects sees the type, it has reported the fault already. */
const heldBy = (holders: readonly Holder[], ...dialects: string[]): boolean =>
  holders.some(({ op }) => dialects.includes(dialectOf(op.name)));

export const zeroPointRange = defineRule({
  id: "quant/zero-point-range",
  severity: "warning",
  verifier: false,
  summary: "A zero point lies inside its type's storage range.",
  why: "MLIR never compares the two. With the zero point outside, real 0 cannot be stored, so padding and ReLU give wrong values, and StableHLO ops reject the type.",
  examples: examplePair(declaration, "0.1:128", "0.1:-128"),
  checkModule({ module, dialects, report }) {
    for (const type of readableTypes(module)) {
      const { storage, zeroPoints } = type;
      const channel = storage ? zeroPoints.findIndex((each) => each < storage.min || each > storage.max) : -1;
      const zeroPoint = zeroPoints[channel];
      if (!storage || zeroPoint === undefined) continue;
      const holders = holdersOf(module, type);
      if (!holders[0] || heldBy(holders, "stablehlo", "mhlo")) continue;
      const half = 2 ** (storage.width - 1);
      const meantUnsigned = storage.signed && zeroPoint >= half && zeroPoint < 2 * half;
      report({
        ...placeOf(holders[0]),
        message: `zero point${ofChannel(channel, zeroPoints.length)} of ${nameOf(holders[0], dialects)} is ${zeroPoint}, but ${storageText(storage)} stores ${storage.min} to ${storage.max}`,
        related: aliasRemark(module, type, "the zero point"),
        notes: ["real 0 cannot be stored, so padding and ReLU give wrong values"],
        help: meantUnsigned
          ? `if it was computed for u${storage.width}, use that storage, or zero point ${zeroPoint - half} with the stored values shifted alike`
          : "widen the real range to include 0, and compute the scale and zero point again",
      });
    }
  },
});

/** What the flatbuffer importer writes for a scale of 0, which an all-zero constant may have. */
const IMPORTED_ZERO_SCALE = 2 ** -126;

export const implausibleScale = defineRule({
  id: "quant/implausible-scale",
  severity: "warning",
  verifier: false,
  summary: "A scale is a number, and of a size that real data can have.",
  why: "Calibration takes whatever it sees. One NaN, or one mask or padding value such as -1e9, sets the tensor's range, and every real value then rounds to the zero point. No verifier or converter objects.",
  options: {
    largestScale: { default: 1e4, description: "A scale above this is reported." },
    smallestScale: {
      default: 1e-20,
      description: "A per-tensor scale below this is reported, with up to 16 bits of storage.",
    },
  },
  examples: examplePair(declaration, "3.9e+6:127", "0.05:127"),
  checkModule({ module, dialects, options, report }) {
    for (const type of readableTypes(module)) {
      const { scales, storage } = type;
      // Dead channels and the biases behind them have tiny scales, and do no harm.
      const least = scales.length === 1 && (storage?.width ?? 0) <= 16 ? options.smallestScale : 0;
      const channel = scales.findIndex(
        (each) => !(each >= least && each <= options.largestScale) && each !== IMPORTED_ZERO_SCALE,
      );
      const scale = scales[channel];
      const holder = scale === undefined ? undefined : holdersOf(module, type)[0];
      if (scale === undefined || !holder) continue;
      const [effect, help] = scaleHazard(scale, scale * (storage ? storage.max - storage.min : 1));
      const message = `scale${ofChannel(channel, scales.length)} of ${nameOf(holder, dialects)} is ${showReal(scale, 3)}, so ${effect}`;
      report({ ...placeOf(holder), message, related: aliasRemark(module, type, "the scale"), help });
    }
  },
});

function scaleHazard(scale: number, span: number): [effect: string, help: string] {
  if (Number.isNaN(scale))
    return ["its values mean nothing", "find the NaN in the weights or the calibration data, and calibrate again"];
  if (scale < 1) {
    return [
      `its whole range spans ${showReal(span, 3)}`,
      "the tensor was zero throughout calibration: calibrate on data that reaches it",
    ];
  }
  return [
    `any value below ${showReal(scale / 2, 3)} rounds to 0`,
    "a huge mask or padding value has set the range: replace it with a small one, such as -30 before a softmax, or leave this op in float",
  ];
}

/** TFLite takes a lone scale for the whole tensor along any axis that exists, and the scales of blocks as a flat list. */
function suitsTflite({ axis, blocks, scales }: QuantizedType, shape: Shape = []): boolean {
  if (axis !== undefined) return scales.length === 1 && (axis < shape.length || shape.length === 0);
  return blocks?.reduce((count, block) => (count * (shape[block.axis] ?? 0)) / block.size, 1) === scales.length;
}

export const axis = defineRule({
  id: "quant/axis",
  severity: "error",
  verifier: false,
  summary: "A per-axis or sub-channel type has one scale for each slice or block of its tensor.",
  why: "The type is read without regard to the shape around it, so most ops verify with any axis and any number of scales. The TFLite interpreter then refuses to load the model, and quant casts and StableHLO ops reject the type.",
  examples: examplePair(declaration, ":0, {0.1, 0.2}", ":0, {0.1, 0.2, 0.3}"),
  checkModule({ module, dialects, report }) {
    for (const element of readableTypes(module)) {
      if (element.axis === undefined && !element.blocks) continue;
      const byTensor = new Map<string, Holder[]>();
      for (const holder of holdersOf(module, element)) append(byTensor, holder.type.text, holder);
      for (const holders of byTensor.values()) {
        const [first] = holders;
        const misfit = first && shapeMisfit(first.type);
        if (!first || !misfit || heldBy(holders, "quant", "stablehlo", "mhlo")) continue;
        if (heldBy(holders, "tfl") && suitsTflite(element, shapeOf(first.type))) continue;
        report({
          ...placeOf(first),
          message: `${nameOf(first, dialects)} ${misfit.problem}`,
          related: aliasRemark(module, element, "the axis"),
          help: misfit.help,
        });
      }
    }
  },
});
