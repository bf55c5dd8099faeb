// QuantizeV2, Dequantize and the other ops that take a range as two operands. No verifier checks what is here.
import { asInteger, asString } from "../../../ast/attribute-queries.ts";
import type { Operation } from "../../../ast/operation.ts";
import { dataTypeOf, elementCount, shapeOf } from "../../../ast/type-queries.ts";
import { examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { rangedFacts } from "./facts.ts";
import { findRange, limitOperands, usesLimits } from "./limits.ts";
import { sliceCountFault } from "./slices.ts";

function quantizing({ min = "0.0", shape = "", attributes = "" }): string {
  const limit = `tensor<${shape}f32>`;
  return `func.func @main(%x: tensor<4x2xf32>) {
  %min = arith.constant dense<${min}> : ${limit}
  %max = arith.constant dense<6.0> : ${limit}
  %0:3 = "tf.QuantizeV2"(%x, %min, %max) {${attributes}} : (tensor<4x2xf32>, ${limit}, ${limit}) -> (tensor<4x2x!tf_type.qint8>, ${limit}, ${limit})
  return
}`;
}

const axisOf = (op: Operation): number | undefined =>
  op.attributes.has("axis") ? asInteger(op.attributes.get("axis")) : -1;

export const invertedRange = defineRule({
  id: "quant/inverted-range",
  severity: "error",
  verifier: false,
  summary: "A quantization op's constant minimum is not above its maximum.",
  why: "The verifier does not look at operands' values. QuantizeV2 fails on such a range, and so does QuantizeAndDequantize without an axis, which is an error. The other kernels do not compare the limits and return nonsense, which is a warning; FakeQuant also returns NaN for equal limits other than 0.",
  examples: examplePair((min) => quantizing({ min }), "8.0", "0.0"),
  ops: (name) => rangedFacts(name) !== undefined,
  check(op, { report }) {
    const { fake, refusesInverted } = rangedFacts(op.name) ?? {};
    const range = findRange(op, (min, max) => min > max || (fake === true && min === max && min !== 0));
    if (!range) return;
    const empty = range.min === range.max;
    const refused = refusesInverted === "always" || (refusesInverted === "per-tensor" && axisOf(op) === -1);
    report({
      op,
      part: range.part,
      severity: refused ? "error" : "warning",
      message: `${range.name} ${empty ? "has no width" : "has its minimum above its maximum"}`,
      notes: [refused ? "the kernel refuses it" : `the kernel runs, and returns ${empty ? "NaN" : "nonsense"}`],
      help: empty ? "widen the range to include 0" : "swap the two limits",
    });
  },
});

export const rangeAxis = defineRule({
  id: "quant/range-axis",
  severity: "error",
  verifier: false,
  summary: "A quantization op has one pair of limits, or one for each slice along its axis.",
  why: "The verifier does not compare the limits with the input. The kernel does, and fails.",
  examples: examplePair((axis) => quantizing({ shape: "2x", attributes: `axis = ${axis} : i64` }), "0", "1"),
  ops: (name) => rangedFacts(name)?.hasAxis === true,
  local: true,
  check(op, { report }) {
    const axis = axisOf(op);
    const limits = usesLimits(op) ? limitOperands(op) : [];
    if (axis === undefined || axis < -1) return;
    if (axis >= 0) {
      const finding = sliceCountFault(op, op.operands[0], { name: "axis", value: axis }, limits);
      return finding && report(finding);
    }
    const list = limits.find(({ value }) => (elementCount(value?.type) ?? 1) !== 1);
    if (!list) return;
    report({
      op,
      part: list.part,
      message: `${list.name} of ${op.name} has ${elementCount(list.value?.type)} elements, but must have one where axis is -1`,
      help: "pass a scalar, or set axis to that of the channels: -1 means the whole tensor, not the last axis",
    });
  },
});

/** The kernels take an axis of size 1 for the whole tensor. Either the input or the limits may show its size. */
function hasSeveralSlices(op: Operation): boolean {
  const axis = axisOf(op) ?? -1;
  const sizes = [
    shapeOf(op.operands[0]?.type)?.[axis],
    ...limitOperands(op).map(({ value }) => elementCount(value?.type)),
  ];
  return axis >= 0 && sizes.some((size = 1) => size > 1);
}

/** What a mode cannot be combined with, and the mode that can. */
function modeConflict(op: Operation, mode: string): readonly [what: string, instead: string] | undefined {
  if (mode !== "SCALED" && asString(op.attributes.get("round_mode")) === "HALF_TO_EVEN")
    return ["round_mode HALF_TO_EVEN", "SCALED"];
  if (mode !== "MIN_COMBINED" && dataTypeOf(op.results[0])?.text === "bf16") return ["a bf16 result", "MIN_COMBINED"];
  if (mode === "MIN_FIRST" && hasSeveralSlices(op)) return ["an axis", "MIN_COMBINED or SCALED"];
  return undefined;
}

export const mode = defineRule({
  id: "quant/mode",
  severity: "error",
  verifier: false,
  summary: "The mode of QuantizeV2 or Dequantize goes with its rounding, its result type and its axis.",
  why: "The verifier checks each attribute alone. The kernels round half to even only in SCALED mode, dequantize to bf16 only in MIN_COMBINED mode, and take MIN_FIRST only with a single pair of limits.",
  examples: examplePair(
    (name) => quantizing({ attributes: `mode = "${name}", round_mode = "HALF_TO_EVEN"` }),
    "MIN_FIRST",
    "SCALED",
  ),
  ops: ["tf.QuantizeV2", "tf.Dequantize"],
  local: true,
  check(op, { report }) {
    const name = op.attributes.has("mode") ? asString(op.attributes.get("mode")) : "MIN_COMBINED";
    const [what, instead] = (name && modeConflict(op, name)) || [];
    if (!what) return;
    report({
      op,
      part: { attribute: "mode" },
      message: `${op.name} has ${what} in mode ${name}, but its kernel takes that only in mode ${instead}`,
      help: `use mode ${instead}, or do without ${what}`,
    });
  },
});
