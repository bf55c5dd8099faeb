import type { KernelCall } from "../../analysis/tflite-slots.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { isAmong, kernelRow } from "../../targets/kernel-table.ts";
import { onKernelCalls } from "../checks/kernel/builtins.ts";
import { breachesOn, breachFinding } from "../checks/kernel/demands.ts";
import { finishedUnary, quantizedTo } from "../checks/kernel/examples.ts";
import { microNote } from "../checks/kernel/micro.ts";
import { firstMisfit, kernelMismatch } from "../checks/kernel/mismatch.ts";
import { runsOn } from "../checks/kernel/support.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

// What is wrong on the full interpreter too is for the rules that need no target.

function misreadType(call: KernelCall, op: OpView): Finding | undefined {
  const row = kernelRow("micro", op.name);
  if (!row || !runsOn("micro", call, op) || !isAmong(row.wrong, call.tensors)) return undefined;
  const culprit = isAmong(call.row.wrong, call.tensors) ? undefined : firstMisfit(row.sound, call.tensors);
  return culprit && kernelMismatch(culprit, call.tensors, row, "TFLite Micro's kernel");
}

function ignoredParameter(call: KernelCall, op: OpView): Finding | undefined {
  const [breach] = breachesOn("micro", call, op);
  if (breach?.outcome !== "wrong" || breachesOn("interpreter", call, op).length > 0) return undefined;
  return { ...breachFinding(breach), message: `on TFLite Micro, ${breach.message}` };
}

export const microWrongResult = defineRule({
  id: "target/micro-wrong-result",
  severity: "warning",
  stage: "target",
  targets: ["tflite-micro"],
  summary: "On tflite-micro, an op must compute what it computes on the full interpreter.",
  why: "Some of Micro's kernels ignore what they cannot handle. A dequantize reads only the first of several scales, relu6 never rescales, and a mul or a sum of plain int16 gives zeros. The model passes every test on a desktop, and predicts something else on the device.",
  references: [
    "tflite-micro:tensorflow/lite/micro/kernels/dequantize_common.cc",
    "tflite-micro:tensorflow/lite/micro/kernels/activations_common.cc",
  ],
  examples: examplePair(
    (scale) => finishedUnary("tfl.relu6", quantizedTo("i8"), quantizedTo("i8", scale)),
    "0.025",
    "0.5",
  ),
  checks: onKernelCalls((call, op) => {
    const found = misreadType(call, op) ?? ignoredParameter(call, op);
    return found && { ...found, notes: [microNote("runs the op without a message, and computes wrong numbers")] };
  }),
});
