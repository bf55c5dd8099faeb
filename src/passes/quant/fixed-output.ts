import { tfliteFacts } from "../../analysis/tflite-quantization.ts";
import { perTensorOf, soundTypeOf, storedAs } from "../../ast/quantized.ts";
import { showApart, showRange } from "../../diagnostics/real-numbers.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { quantized } from "../checks/quant/examples.ts";
import { REFUSED, setInAlias } from "../checks/quant/wording.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** The relative error allowed in a scale that the kernel does not check. */
const UNCHECKED_TOLERANCE = 0.01;

const logisticTo = (parameters: string) =>
  exampleOf("tfl.logistic", [quantized("8", "i8", "0.1")], quantized("8", "i8", parameters));

function hasFixedParameters(op: OpView): Finding | undefined {
  const at = op.result();
  const [output, storage] = [perTensorOf(at), storedAs(at)];
  const fixed = storage && tfliteFacts(op.name)?.fixedOutputs.ops[op.name]?.[storage];
  if (!output || !fixed || storedAs(op.operand(0)) !== storage) return undefined;
  const scaleOff =
    Math.abs(Math.fround(output.scale) * fixed.steps - 1) > (fixed.scaleTolerance ?? UNCHECKED_TOLERANCE);
  const zeroPointOff = output.zeroPoint !== fixed.zeroPoint;
  if (!scaleOff && !zeroPointOff) return undefined;
  const refused = (scaleOff && fixed.scaleTolerance !== undefined) || (zeroPointOff && fixed.checksZeroPoint);
  const [found] = showApart(output.scale, 1 / fixed.steps);
  const show = (scale: string, zeroPoint: number) =>
    [scaleOff && `scale ${scale}`, zeroPointOff && `zero point ${zeroPoint}`].filter(Boolean).join(" and ");
  const clips = `the CPU kernel runs it and clips to ${showRange(output.range)}; accelerators may assume the fixed parameters`;
  return {
    at,
    severity: refused ? "error" : "warning",
    message: `${storage} result of ${op.name} has ${show(found, output.zeroPoint)}, but TFLite fixes ${show(`1/${fixed.steps}`, fixed.zeroPoint)}`,
    related: setInAlias(op.module, soundTypeOf(at), "the result's type"),
    notes: [refused ? REFUSED : clips],
    help: `give the result the parameters ${1 / fixed.steps}:${fixed.zeroPoint}, and rescale it with tfl.quantize where others are needed`,
  };
}

export const fixedOutput = defineRule({
  id: "quant/fixed-output",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "The result of softmax, logistic, tanh, l2_normalization and log_softmax has the scale and zero point that TFLite fixes for it.",
  why: "These ops have a known range, so the specification fixes their output parameters and calibrated ones will not do. Where the kernel checks them it refuses the op, which is an error. The XNNPACK delegate takes any scale on an 8-bit logistic, but the model then runs only with that delegate. Where the kernel does not check, the result may clip and accelerators may differ, which is a warning.",
  references: ["litert:tflite/kernels/activations.cc", "litert:tflite/g3doc/performance/quantization_spec.md"],
  examples: examplePair(logisticTo, "0.0035:-128", "0.00390625:-128"),
  checks: (name) => tfliteFacts(name)?.fixedOutputs.ops[name] && hasFixedParameters,
});
