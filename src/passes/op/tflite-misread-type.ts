import { layerOf } from "../../analysis/tflite-layer.ts";
import { isAmong, kernelRow } from "../../targets/kernel-table.ts";
import { onKernelCalls } from "../checks/kernel/builtins.ts";
import { finishedUnary } from "../checks/kernel/examples.ts";
import { firstMisfit, kernelMismatch } from "../checks/kernel/mismatch.ts";
import { runsOn } from "../checks/kernel/support.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const tfliteMisreadType = defineRule({
  id: "op/tflite-misread-type",
  severity: "warning",
  stage: "runtime",
  finishedOnly: true,
  summary: "A TFLite op has no type that its kernel lets through and then treats as another.",
  why: "Many kernels never check some of their tensors. They read or write the bytes as the type they expect, or ignore a scale, and the numbers are wrong. Others replace the type of their result, so that the next op or the caller does not get what the model says. Each case was measured, by running the op on the same numbers in both types.",
  references: ["litert:tflite/kernels/fully_connected.cc", "litert:tflite/kernels/reshape.cc"],
  examples: examplePair((result) => finishedUnary("tfl.neg", "f32", result), "i32", "f32"),
  checks: onKernelCalls((call, op) => {
    const { row, tensors } = call;
    const isWrong = isAmong(row.wrong, tensors);
    if (!(isWrong || isAmong(row.retyped, tensors)) || !runsOn("interpreter", call, op)) return undefined;
    const culprit = firstMisfit(row.sound, tensors);
    const layer = op.once(layerOf);
    // quant/bias-storage reports a misread bias.
    if (!culprit || (layer?.bias.part === culprit.part && layer.bias.storage === layer.kernel.misreadsBias))
      return undefined;
    const delegated = isAmong(kernelRow("xnnpack", op.name)?.sound, tensors) ? "without XNNPACK, " : "";
    const effect = isWrong ? "computes wrong numbers" : "gives the result another type than the model says";
    return {
      ...kernelMismatch(culprit, tensors, row, "its kernel"),
      notes: [`${delegated}the interpreter runs the op, and ${effect}`],
    };
  }),
});
