import { COLLECTIVES } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { copiedFrom } from "../../analysis/copies.ts";
import { keepsElements, searchForward } from "../../analysis/flow.ts";
import { CALLS, CASTS, COPIES } from "../../analysis/op-classes.ts";
import { type Use, usesOf } from "../../analysis/uses.ts";
import { definingOp, dialectOf } from "../../ast/navigation.ts";
import type { Value } from "../../ast/operation.ts";
import { bitWidth, dataTypeOf, showType } from "../../ast/type-queries.ts";
import { memoizeOverGraph } from "../../collections/memoize.ts";
import { hlo, inDialect } from "../../dialects/op-names.ts";
import { elementTypeFacts } from "../../targets/element-types.ts";
import { lowPrecisionSum } from "../all-reduce/accumulator.ts";
import { defineRule } from "../rule.ts";

const QUANTIZERS = inDialect("tf", "QuantizeV2", "UniformQuantize");
const DEQUANTIZERS = inDialect("tf", "Dequantize", "UniformDequantize");
const STOP_GRADIENT = "tf.StopGradient";

const isTrainable = (value: Value | undefined): boolean =>
  value !== undefined && elementTypeFacts(value.type)?.trainable === true;

function gradientSources(value: Value): readonly Value[] {
  const op = definingOp(value);
  if (op?.name === STOP_GRADIENT) return [];
  const copies = copiedFrom(value);
  return copies.length > 0 ? copies : (op?.operands ?? []).filter(isTrainable);
}

/** Whether a value depends, through types that have gradients, on an argument or a variable. */
const wantsGradient = memoizeOverGraph<Value, boolean>(gradientSources, (value, sources) => {
  const isArgument = value.owner?.kind === "block" && sources.length === 0;
  return isArgument || definingOp(value)?.name === "tf.ReadVariableOp" || sources.includes(true);
});

/** An op that computes on with the value in its type, rather than using it as an index or comparing it. */
const keepsType = ({ op, operand }: Use): boolean =>
  op.regions.length === 0 &&
  !CALLS.has(op.name) &&
  !COPIES.has(op.name) &&
  op.results.length > 0 &&
  (CASTS.has(op.name)
    ? !isTrainable(op.results[0])
    : dataTypeOf(op.results[0])?.text === dataTypeOf(op.operands[operand])?.text);

const regainsFloat = searchForward(({ op }) => CASTS.has(op.name) || DEQUANTIZERS.includes(op.name), keepsType);
const isReturned = searchForward(({ op }) => op.name === "func.return", keepsElements);

/** In `x + stop_gradient(round(x) - x)` the cut is deliberate, and the gradient goes round it. */
function isStopped(value: Value | undefined, depth = 4): boolean {
  const uses = value ? usesOf(value) : [];
  return (
    depth > 0 &&
    uses.length > 0 &&
    uses.every(({ op }) => op.name === STOP_GRADIENT || isStopped(op.results[0], depth - 1))
  );
}

const roundTrip = (type: string) => `func.func @main(%w: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Cast"(%w) : (tensor<8xf32>) -> tensor<8x${type}>
  %1 = "tf.Square"(%0) : (tensor<8x${type}>) -> tensor<8x${type}>
  %2 = "tf.Cast"(%1) : (tensor<8x${type}>) -> tensor<8xf32>
  func.return %2 : tensor<8xf32>
}`;

export const trainGradientCut = defineRule({
  id: "target/train-gradient-cut",
  severity: "warning",
  verifier: false,
  targets: ["train"],
  summary: "On train, float data should not pass through a type that has no gradient.",
  why: "TensorFlow takes no gradient through integers, quantized types or 8-bit floats. Whatever comes before such a cast gets None, or only the gradient of its other paths, with no error. Masks, indices and paths behind tf.StopGradient are not reported.",
  examples: { failing: roundTrip("i32"), passing: roundTrip("bf16") },
  ops: [...CASTS, ...QUANTIZERS],
  check(op, { report, uncheckedOn }) {
    const [input] = op.operands;
    const [output] = op.results;
    const [from, to] = [dataTypeOf(input), dataTypeOf(output)];
    if (!from || !to || !output || !isTrainable(input) || isTrainable(output) || to.text === "i1") return;
    // Other frameworks do take gradients through 8-bit floats.
    if (!elementTypeFacts(to) || (to.kind === "float" && dialectOf(op.name) !== "tf")) return uncheckedOn("train", op);
    const back = regainsFloat(output)?.op;
    const isData = back ? !isStopped(back.results[0]) : isReturned(output) !== undefined || usesOf(output).length === 0;
    if (!isData || !wantsGradient(input)) return;
    report({
      op,
      part: { result: 0 },
      message: `${op.name} from ${showType(from)} to ${showType(to)} cuts the gradient: ${showType(to)} has none`,
      label: "no gradient passes this point",
      related: back && [{ op: back, message: "the data becomes a float again here" }],
      notes: ["TensorFlow gives None for the gradient of all that comes before, without an error"],
      help: "stay in a float type: use tf.quantization.fake_quant_with_min_max_vars, or x + tf.stop_gradient(rounded - x)",
    });
  },
});

/** What is done to summed gradients before they are applied: unpacking, and scaling to a mean. */
const UNPACKING = new Set([
  ...inDialect("tf", "Slice", "StridedSlice", "Split", "SplitV", "Unpack", "Mul", "Div", "RealDiv"),
  ...hlo("slice", "dynamic_slice", "multiply", "divide"),
]);

const widening = searchForward(
  ({ op }) => CASTS.has(op.name) && ["f32", "f64"].includes(dataTypeOf(op.results[0])?.text ?? ""),
  (use) => keepsElements(use) || UNPACKING.has(use.op.name),
);

/** A sum over a large group is reported whatever the target, with the same advice. */
function isLargeGroup(type: string, size = 0): boolean {
  return size > Number(lowPrecisionSum.options?.[type === "bf16" ? "maxBf16Replicas" : "maxF16Replicas"]?.default);
}

const allReduce = (name: string, input: string, type: string) =>
  `${name} = "tf.CrossReplicaSum"(${input}, %groups) : (tensor<8x${type}>, tensor<1x4xi32>) -> tensor<8x${type}>`;

const summing = (steps: readonly string[]) => `func.func @main(%gradient: tensor<8xbf16>) -> tensor<8xf32> {
  %groups = "tf.Const"() {value = dense<[[0, 1, 2, 3]]> : tensor<1x4xi32>} : () -> tensor<1x4xi32>
  ${steps.join("\n  ")}
  func.return %1 : tensor<8xf32>
}`;

const widen = (name: string, input: string) => `${name} = "tf.Cast"(${input}) : (tensor<8xbf16>) -> tensor<8xf32>`;

export const trainLateWidening = defineRule({
  id: "target/train-late-widening",
  severity: "warning",
  verifier: false,
  targets: ["train"],
  summary: "On train, 16-bit gradients should be widened before they are summed across replicas, not after.",
  why: "Each addition of the all-reduce rounds to 16 bits, and a cast to f32 afterwards brings nothing back. The optimizer then works in f32 on sums with two or three correct digits.",
  examples: {
    failing: summing([allReduce("%0", "%gradient", "bf16"), widen("%1", "%0")]),
    passing: summing([widen("%0", "%gradient"), allReduce("%1", "%0", "f32")]),
  },
  ops: (name) => COLLECTIVES.get(name)?.reduction !== undefined,
  check(op, { report }) {
    const collective = collectiveOf(op);
    if ((collective?.reduction !== "sum" && collective?.reduction !== "mean") || collective.groupSize === 1) return;
    for (const result of op.results) {
      const element = dataTypeOf(result);
      const cast = element?.kind === "float" && bitWidth(element) === 16 ? widening(result)?.op : undefined;
      if (!cast || !element || isLargeGroup(element.text, collective.groupSize)) continue;
      const wide = dataTypeOf(cast.results[0])?.text;
      return report({
        op,
        message: `${op.name} sums in ${element.text}, and its result is widened to ${wide} only afterwards`,
        related: [{ op: cast, message: `widened to ${wide} here, after the rounding` }],
        help: `cast to ${wide} before the all-reduce; that doubles the bytes that are sent`,
      });
    }
  },
});
