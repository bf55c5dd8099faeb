import { asNumbers } from "../../../ast/attribute-queries.ts";
import { storageText } from "../../../ast/make-type.ts";
import { product } from "../../../ast/numbers.ts";
import type { Operation } from "../../../ast/operation.ts";
import { sameType, shapeOf, showType, storageName } from "../../../ast/type-queries.ts";
import { DYNAMIC, type QuantizedType, type Shape } from "../../../ast/types.ts";
import { showApart, showRange } from "../../../diagnostics/real-numbers.ts";
import { describeValue, partAt, type Side, valuesOf } from "../../../dialects/bind.ts";
import { directConstant } from "../../../dialects/constant-ops.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { quantized } from "../examples.ts";
import { aliasRemark } from "../types/alias.ts";
import { perTensorOf, soundTypeOf } from "../types/uniform.ts";
import { ofChannel } from "../wording.ts";
import { tfliteFacts } from "./facts.ts";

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

const quantizedValues = (op: Operation, side: Side) =>
  valuesOf(op, side).flatMap((value, index) => {
    const type = soundTypeOf(value);
    return type ? { value, type, side, index, part: partAt(side, index) } : [];
  });

export const sameScale = defineRule({
  id: "quant/same-scale",
  severity: "error",
  verifier: true,
  summary:
    "A TFLite op that only moves or selects stored values has one quantized type on all its operands and results.",
  why: "Such kernels copy the integers without rescaling, so under another scale or zero point they mean other numbers. TFLite's verifier compares whole types, the storage range included. Only a uint8 concatenation may rescale, and ops that rearrange axes may move the quantized one.",
  examples: examplePair(
    (scale) =>
      exampleOf("tfl.minimum", [quantized("8", "i8", "0.5"), quantized("8", "i8", scale)], quantized("8", "i8", "0.5")),
    "0.125",
    "0.5",
  ),
  ops: (name, dialects) =>
    name.startsWith("tfl.") && (dialects.op(name)?.traits.includes("SameScalesOpInterface") ?? false),
  local: true,
  check(op, { module, dialects, report }) {
    const [first, ...others] = [...quantizedValues(op, "operand"), ...quantizedValues(op, "result")];
    if (!first) return;
    for (const other of others) {
      const [what, expected, found] = difference(op.name, first.type, other.type) ?? [];
      if (!what) continue;
      const [firstName, name] = [first, other].map(({ side, index }) =>
        describeValue(op, dialects.op(op.name), side, index),
      );
      const [firstRange, range] = [first, other].map(({ value }) => perTensorOf(value)?.range);
      return report({
        op,
        part: other.part,
        message: `${what} of ${name} of ${op.name} is ${found}, but that of ${firstName} is ${expected}; the op needs the same scale, zero point and storage throughout`,
        related: [
          ...aliasRemark(module, other.type, `the ${what}`),
          { op, part: first.part, message: `${what} ${expected}` },
        ],
        notes: firstRange && range ? [`their real ranges are ${showRange(range)} and ${showRange(firstRange)}`] : [],
        help: `use one type, and rescale with a tfl.quantize ${other.side === "operand" ? "before" : "after"} the op`,
      });
    }
  },
});

/** The axes of a reshaped tensor whose slices are those of `axis`. Several qualify where sizes are 1. */
function reshapedAxes(from: Shape, to: Shape, axis: number): number[] {
  const before = product(from.slice(0, axis));
  return [...to.keys()].filter((each) => to[each] === from[axis] && product(to.slice(0, each)) === before);
}

/** Where the op puts the quantized axis of its input. Undefined where the verifier cannot tell. */
function movedAxes(op: Operation, axis: number): number[] | undefined {
  const list = asNumbers(directConstant(op.operands[1]));
  const [from, to] = [shapeOf(op.operands[0]?.type), shapeOf(op.results[0]?.type)];
  if (!list || !from || !to || axis >= from.length) return undefined;
  if (op.name === "tfl.transpose")
    return [...list.keys()].filter((at) => list[at] === axis || list[at] === axis - from.length);
  return [...from, ...to].includes(DYNAMIC) ? undefined : reshapedAxes(from, to, axis);
}

const transposing = (axis: string) =>
  exampleOf(
    "tfl.transpose",
    [quantized("2x2", "i8", ":0, {0.1, 0.2}"), "dense<[1, 0]> : tensor<2xi32>"],
    quantized("2x2", "i8", `:${axis}, {0.1, 0.2}`),
  );

export const movedAxis = defineRule({
  id: "quant/moved-axis",
  severity: "error",
  verifier: true,
  summary: "The quantized axis follows the data through tfl.transpose and tfl.reshape.",
  why: "Each scale belongs to one slice of the input. If the result names another axis the scales land on other elements, and TFLite's verifier rejects the op.",
  examples: examplePair(transposing, "0", "1"),
  ops: ["tfl.transpose", "tfl.reshape"],
  check(op, { report }) {
    const [from, to] = [op.operands[0], op.results[0]].map((value) => soundTypeOf(value)?.axis);
    if (from === undefined || to === undefined || to >= (shapeOf(op.results[0]?.type)?.length ?? 0)) return;
    const axes = movedAxes(op, from);
    if (!axes || axes.includes(to)) return;
    const [moved] = axes;
    report({
      op,
      part: { result: 0 },
      message: `result of ${op.name} has its scales along axis ${to}, but the input's quantized axis ${from} ${moved === undefined ? "is split or merged" : `becomes axis ${moved}`}`,
      help:
        moved === undefined
          ? "keep that axis whole, or quantize per tensor"
          : `quantize the result along axis ${moved}`,
    });
  },
});
