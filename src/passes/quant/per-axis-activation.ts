import { convolution, quantized } from "../checks/quant/examples.ts";
import { onLayers } from "../checks/quant/layers.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const withResult = (scales: string) => convolution({ result: quantized("1x4x4x2", "i8", scales) });

export const perAxisActivation = defineRule({
  id: "quant/per-axis-activation",
  severity: "warning",
  stage: "runtime",
  finishedOnly: true,
  summary: "The input and the result of a TFLite layer have one scale each.",
  why: "Only weights and biases may be quantized per axis. The kernels read an activation's scale from a field that is 0 when there are several, and compute a wrong result or stop.",
  references: ["litert:tflite/g3doc/performance/quantization_spec.md"],
  examples: examplePair(withResult, ":3, {0.25, 0.5}", "0.5"),
  checks: onLayers(({ input, output }, op) => {
    const tensor = [input, output].find(({ type }) => type && type.scales.length > 1);
    if (!tensor) return undefined;
    const message = `${tensor === input ? "input" : "result"} of ${op.name} has ${tensor.type?.scales.length} scales, but the kernel reads just one for an activation`;
    return { at: tensor.part, message, help: "quantize activations per tensor" };
  }),
});
