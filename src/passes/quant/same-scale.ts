import { tfliteFacts } from "../../analysis/tflite-quantization.ts";
import { storageText } from "../../ast/make-type.ts";
import { perTensorOf, soundTypeOf } from "../../ast/quantized.ts";
import { sameType, showType, storageName } from "../../ast/type-queries.ts";
import type { QuantizedType } from "../../ast/types.ts";
import { showApart, showRange } from "../../diagnostics/real-numbers.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { quantized } from "../checks/quant/examples.ts";
import { ofChannel, setInAlias } from "../checks/quant/wording.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const minimumWith = (scale: string) =>
  exampleOf("tfl.minimum", [quantized("8", "i8", "0.5"), quantized("8", "i8", scale)], quantized("8", "i8", "0.5"));

type Difference = readonly [what: string, first: string, second: string];

const storageOf = ({ storage }: QuantizedType, show = storageText): string => (storage ? show(storage) : "none");

function numbersDifference(a: QuantizedType, b: QuantizedType): Difference | undefined {
  const count = a.scales.length;
  if (count !== b.scales.length) return ["scale count", String(count), String(b.scales.length)];
  for (const [what, key] of [
    ["scale", "scales"],
    ["zero point", "zeroPoints"],
  ] as const) {
    const channel = a[key].findIndex((each, at) => each !== b[key][at]);
    if (channel >= 0)
      return [what + ofChannel(channel, count), ...showApart(a[key][channel] ?? 0, b[key][channel] ?? 0)];
  }
  return undefined;
}

/** The most telling way in which two types differ, of those that the op does not allow. */
function difference(opName: string, a: QuantizedType, b: QuantizedType): Difference | undefined {
  if (sameType(a, b)) return undefined;
  const { rescalesUint8 = [], movesAxis = [] } = tfliteFacts(opName)?.sameScaleExceptions ?? {};
  if (rescalesUint8.includes(opName) && [a, b].every((type) => storageOf(type, storageName) === "u8")) return undefined;
  const storage: Difference = ["storage", storageOf(a), storageOf(b)];
  if (a.storage?.width !== b.storage?.width) return storage;
  const numbers = numbersDifference(a, b);
  if (numbers) return numbers;
  if (a.expressed?.text !== b.expressed?.text)
    return ["expressed type", a.expressed?.text ?? "none", b.expressed?.text ?? "none"];
  const sliced = a.scheme === b.scheme && (a.scheme === "per-axis" || a.scheme === "sub-channel");
  const blockSizes = (type: QuantizedType) => String(type.blocks?.map(({ size }) => size));
  if (sliced && movesAxis.includes(opName) && blockSizes(a) === blockSizes(b)) return undefined;
  if (storage[1] !== storage[2]) return storage;
  return sliced && a.axis !== b.axis
    ? ["quantized axis", `${a.axis}`, `${b.axis}`]
    : ["type", showType(a), showType(b)];
}

function hasOneType(op: OpView) {
  const [first, ...others] = [...op.operands, ...op.results].filter(soundTypeOf);
  const firstType = soundTypeOf(first);
  if (!first || !firstType) return undefined;
  return firstFinding(others, (other) => {
    const type = soundTypeOf(other);
    const [what, expected, found] = (type && difference(op.name, firstType, type)) ?? [];
    if (!what) return undefined;
    const [firstRange, range] = [perTensorOf(first)?.range, perTensorOf(other)?.range];
    return {
      at: other,
      message: `${what} of ${other.name} of ${op.name} is ${found}, but that of ${first.name} is ${expected}; the op needs the same scale, zero point and storage throughout`,
      related: [...setInAlias(op.module, type, `the ${what}`), { at: first, message: `${what} ${expected}` }],
      notes: firstRange && range ? [`their real ranges are ${showRange(range)} and ${showRange(firstRange)}`] : [],
      help: `use one type, and rescale with a tfl.quantize ${other.place.role === "operand" ? "before" : "after"} the op`,
    };
  });
}

export const sameScale = defineRule({
  id: "quant/same-scale",
  severity: "error",
  stage: "verifier",
  yieldsToKernels: true,
  summary:
    "A TFLite op that only moves or selects stored values has one quantized type on all its operands and results.",
  why: "Such kernels copy the integers without rescaling, so under another scale or zero point they mean other numbers. TFLite's verifier compares whole types, the storage range included. Only a uint8 concatenation may rescale, and ops that rearrange axes may move the quantized one.",
  references: ["litert:tflite/converter/quantization/common/quantization_lib/quantization_utils.cc"],
  examples: examplePair(minimumWith, "0.125", "0.5"),
  checks: (name, dialects) =>
    name.startsWith("tfl.") && dialects.op(name)?.traits.includes("SameScalesOpInterface") ? hasOneType : undefined,
});
