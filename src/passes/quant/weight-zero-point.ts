import { constantOpOf } from "../../analysis/constants.ts";
import { producerOf } from "../../analysis/flow.ts";
import type { Value } from "../../ast/operation.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { onLayers } from "../checks/quant/layers.ts";
import { ofChannel, REFUSED, setInAlias } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** The converter also uses fully_connected to multiply two activations, and those do have zero points. */
function isActivation(value: Value | undefined): boolean {
  const producer = producerOf(value);
  if (!producer || producer.operands.length === 0) return false;
  return !(producer.name === "tfl.quantize" && constantOpOf(producer.operands[0]));
}

export const weightZeroPoint = defineRule({
  id: "quant/weight-zero-point",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "Signed weights of a TFLite layer have zero point 0.",
  why: "TFLite's specification makes weights symmetric. The int8 and int16 kernels of conv_2d refuse any other zero point, which is an error. Most other kernels ignore it and compute a wrong result, which is a warning; fully_connected honours a single one, but accelerators need not.",
  references: ["litert:tflite/kernels/conv.cc", "litert:tflite/g3doc/performance/quantization_spec.md"],
  examples: examplePair((zero) => convolution({ weights: quantized("2x1x1x2", "i8", `0.02:${zero}`) }), "5", "0"),
  checks: onLayers(({ facts, kernel, input, weights: { type, part } }, op) => {
    const channel = type?.storage.signed ? type.zeroPoints.findIndex((each) => each !== 0) : -1;
    if (!type || channel < 0) return undefined;
    const honoured = facts.honoursWeightZeroPoint && input.type && type.zeroPoints.length === 1;
    if (honoured && isActivation(part.value)) return undefined;
    const refused = kernel.refuses?.includes("weight-zero-point");
    const tolerated = honoured
      ? "the CPU kernel honours it, but it breaks the specification that accelerators rely on"
      : "the kernel ignores it, and computes a wrong result";
    return {
      at: part,
      severity: refused ? "error" : "warning",
      message: `weight zero point${ofChannel(channel, type.zeroPoints.length)} of ${op.name} is ${type.zeroPoints[channel]}, but must be 0`,
      related: setInAlias(op.module, type, "the zero point"),
      notes: [refused ? REFUSED : tolerated],
      help: `quantize the weights symmetrically, with scale = largest magnitude / ${type.storage.max}`,
    };
  }),
});
