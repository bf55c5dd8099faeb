import { definingOp } from "../../../ast/navigation.ts";
import type { Operation, Value } from "../../../ast/operation.ts";
import { dataTypeOf, storageName } from "../../../ast/type-queries.ts";
import { memoize } from "../../../collections/memoize.ts";
import { showApart, showRange, showReal } from "../../../diagnostics/real-numbers.ts";
import { describeValue, partAt, type Side, valuesOf } from "../../../dialects/bind.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { quantized } from "../examples.ts";
import { aliasRemark } from "../types/alias.ts";
import { perTensorOf, soundTypeOf, storedAs } from "../types/uniform.ts";
import { REFUSED } from "../wording.ts";
import { tfliteFacts } from "./facts.ts";

/** A scale that no kernel checks may be this far off, as a share of itself. */
const UNCHECKED_TOLERANCE = 0.01;

export const fixedOutput = defineRule({
  id: "quant/fixed-output",
  severity: "error",
  verifier: false,
  runtime: true,
  summary:
    "The result of softmax, logistic, tanh, l2_normalization and log_softmax has the scale and zero point that TFLite fixes for it.",
  why: "These ops have a known range, so the specification fixes their output parameters and calibrated ones will not do. Where the kernel checks them it refuses the op, which is an error. The XNNPACK delegate takes any scale on an 8-bit logistic, but the model then runs only with that delegate. Where the kernel does not check, the result may clip and accelerators may differ, which is a warning.",
  examples: examplePair(
    (parameters) => exampleOf("tfl.logistic", [quantized("8", "i8", "0.1")], quantized("8", "i8", parameters)),
    "0.0035:-128",
    "0.00390625:-128",
  ),
  ops: (name) => tfliteFacts(name)?.fixedOutputs.ops[name] !== undefined,
  local: true,
  check(op, { module, report }) {
    const output = perTensorOf(op.results[0]);
    const storage = output && storageName(output.storage);
    const fixed =
      storage && storedAs(op.operands[0]) === storage && tfliteFacts(op.name)?.fixedOutputs.ops[op.name]?.[storage];
    if (!output || !fixed) return;
    const scaleOff =
      Math.abs(Math.fround(output.scale) * fixed.steps - 1) > (fixed.scaleTolerance ?? UNCHECKED_TOLERANCE);
    const zeroPointOff = output.zeroPoint !== fixed.zeroPoint;
    if (!scaleOff && !zeroPointOff) return;
    const refused = (scaleOff && fixed.scaleTolerance !== undefined) || (zeroPointOff && fixed.checksZeroPoint);
    const [scale] = showApart(output.scale, 1 / fixed.steps);
    const parts = (scaleText: string, zeroPoint: number) =>
      [scaleOff && `scale ${scaleText}`, zeroPointOff && `zero point ${zeroPoint}`].filter(Boolean).join(" and ");
    report({
      op,
      part: { result: 0 },
      severity: refused ? "error" : "warning",
      message: `${storage} result of ${op.name} has ${parts(scale, output.zeroPoint)}, but TFLite fixes ${parts(`1/${fixed.steps}`, fixed.zeroPoint)}`,
      related: aliasRemark(module, soundTypeOf(op.results[0]), "the result's type"),
      notes: [
        refused
          ? REFUSED
          : `the CPU kernel runs it and clips to ${showRange(output.range)}; accelerators may assume the fixed parameters`,
      ],
      help: `give the result the parameters ${1 / fixed.steps}:${fixed.zeroPoint}, and rescale it with tfl.quantize where others are needed`,
    });
  },
});

const needsSymmetry = (name: string): boolean => tfliteFacts(name)?.symmetricInt16.ops.includes(name) ?? false;

/** The int16 activations with a zero point that make an op's kernel refuse it. */
function asymmetricValues(op: Operation): { side: Side; index: number; zeroPoint: number }[] {
  const layer = tfliteFacts(op.name)?.weighted[op.name];
  const isInt16 = (value: Value | undefined) => perTensorOf(value) && storedAs(value) === "i16";
  const leavesInt16 = isInt16(op.results[0]) || dataTypeOf(op.results[0])?.kind === "float";
  const inputs = layer ? [layer.operands.input] : [...op.operands.keys()];
  if (!leavesInt16 || !inputs.some((index) => isInt16(op.operands[index]))) return [];
  const places = [
    ...inputs.map((index) => ({ side: "operand" as const, index })),
    { side: "result" as const, index: 0 },
  ];
  return places.flatMap(({ side, index }) => {
    const value = valuesOf(op, side)[index];
    const zeroPoint = isInt16(value) && perTensorOf(value)?.zeroPoint;
    return zeroPoint ? { side, index, zeroPoint } : [];
  });
}

/** A zero point that the op before has been refused for is one mistake, not two. */
function isInherited(op: Operation, operand: number): boolean {
  const source = definingOp(op.operands[operand]);
  return source !== undefined && needsSymmetry(source.name) && refusedResult(source);
}

const refusedResult = memoize((op: Operation): boolean => asymmetricValues(op).some(({ side }) => side === "result"));

export const int16ZeroPoint = defineRule({
  id: "quant/int16-zero-point",
  severity: "error",
  verifier: false,
  runtime: true,
  summary: "An int16 activation of a TFLite op that computes with it has zero point 0.",
  why: "The 16-bit kernels are symmetric, and the interpreter refuses an input or a result with any other zero point. The converter does not check it.",
  examples: examplePair(
    (zeroPoint) => exampleOf("tfl.relu", [quantized("8", "i16", `0.001:${zeroPoint}`)], quantized("8", "i16", "0.001")),
    "-300",
    "0",
  ),
  ops: needsSymmetry,
  check(op, { module, dialects, report }) {
    const found = asymmetricValues(op).find(({ side, index }) => side === "result" || !isInherited(op, index));
    if (!found) return;
    const { side, index, zeroPoint } = found;
    report({
      op,
      part: partAt(side, index),
      message: `${describeValue(op, dialects.op(op.name), side, index)} of ${op.name} has zero point ${zeroPoint}, but an int16 activation must have 0`,
      related: aliasRemark(module, soundTypeOf(valuesOf(op, side)[index]), "the zero point"),
      notes: [REFUSED],
      help: "quantize 16-bit activations symmetrically, with scale = largest magnitude / 32767",
    });
  },
});

/** The bits by which the add kernel shifts its operands up, by their storage width. */
const ADD_HEADROOM = new Map([
  [8, 20],
  [16, 15],
]);

const adding = (scale: string) =>
  exampleOf(
    "tfl.add",
    [quantized("8", "i8", "0.1"), quantized("8", "i8", "0.2")],
    quantized("8", "i8", scale),
    'fused_activation_function = "RELU"',
  );

export const addRescale = defineRule({
  id: "quant/add-rescale",
  severity: "error",
  verifier: false,
  runtime: true,
  summary: "The result scale of tfl.add is not vanishingly small beside those of its operands.",
  why: "The kernel can scale the sum up by less than 2^19, or 2^14 in int16, and beyond that it aborts the whole process with no message. The converter makes such a scale for a result that was zero throughout calibration, as behind a dead ReLU.",
  examples: examplePair(adding, "7.8e-9", "0.25"),
  ops: ["tfl.add"],
  local: true,
  check(op, { report }) {
    const [lhs, rhs, output] = [op.operands[0], op.operands[1], op.results[0]].map(perTensorOf);
    const headroom = output && ADD_HEADROOM.get(output.storage.width);
    if (!lhs || !rhs || !output || !headroom) return;
    const widest = Math.max(lhs.scale, rhs.scale);
    const least = (2 * Math.fround(widest)) / 2 ** headroom;
    if (Math.fround(output.scale) > least) return;
    report({
      op,
      part: { result: 0 },
      message: `result scale of tfl.add is ${showReal(output.scale, 3)}, but must be above ${showReal(least, 3)} with an operand of scale ${showReal(widest, 3)}`,
      notes: ["the TFLite interpreter aborts the process when it prepares this op"],
      help: "calibrate on data for which this sum is not zero, or remove the dead branch",
    });
  },
});
