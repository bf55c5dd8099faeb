import { dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { quantizeV2 } from "../checks/quant/examples.ts";
import { limitsOf } from "../checks/quant/range-ops.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const roundingToEven = (mode: string) => quantizeV2({ attributes: `mode = "${mode}", round_mode = "HALF_TO_EVEN"` });

/** The kernels take an axis of size 1 for the whole tensor. Either the input or the limits may show its size. */
function hasSeveralSlices(op: OpView): boolean {
  const axis = op.attribute("axis").integer ?? -1;
  return axis >= 0 && (op.operand(0).size(axis) > 1 || limitsOf(op).some(({ count = 1 }) => count > 1));
}

function suitsMode(op: OpView): Finding | undefined {
  const at = op.attribute("mode");
  const mode = at.exists ? at.string : "MIN_COMBINED";
  const needs = (what: string, other: string) => ({
    at,
    message: `${op.name} has ${what} in mode ${mode}, but its kernel takes that only in mode ${other}`,
    help: `use mode ${other}, or do without ${what}`,
  });
  if (!mode) return undefined;
  if (mode !== "SCALED" && op.attribute("round_mode").string === "HALF_TO_EVEN")
    return needs("round_mode HALF_TO_EVEN", "SCALED");
  if (mode !== "MIN_COMBINED" && dataTypeOf(op.result())?.text === "bf16") {
    const finding = needs("a bf16 result", "MIN_COMBINED");
    const notes = ["it runs only where oneDNN replaces the kernel, which takes a CPU with bf16 instructions"];
    return mode === "SCALED" ? { ...finding, severity: "warning", notes } : finding;
  }
  return mode === "MIN_FIRST" && hasSeveralSlices(op) ? needs("an axis", "MIN_COMBINED or SCALED") : undefined;
}

export const quantMode = defineRule({
  id: "quant/mode",
  severity: "error",
  stage: "runtime",
  summary: "The mode of QuantizeV2 or Dequantize goes with its rounding, its result type and its axis.",
  why: "The verifier checks each attribute alone. The kernels round half to even only in SCALED mode, dequantize to bf16 only in MIN_COMBINED mode, and take MIN_FIRST only with a single pair of limits. oneDNN has a kernel for bf16 in SCALED mode, so that is a warning.",
  references: [
    "tensorflow:tensorflow/core/kernels/quantize_op.cc",
    "tensorflow:tensorflow/core/kernels/dequantize_op.cc",
  ],
  examples: examplePair(roundingToEven, "MIN_FIRST", "SCALED"),
  checks: { "tf.QuantizeV2": suitsMode, "tf.Dequantize": suitsMode },
});
