import { showReal } from "../../diagnostics/real-numbers.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { onLayers } from "../checks/quant/layers.ts";
import { ofChannel, REFUSED, setInAlias } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const biasZeroPoint = defineRule({
  id: "quant/bias-zero-point",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The bias of a TFLite layer has zero point 0.",
  why: "The kernels add the stored bias to the accumulator and subtract nothing. The convolutions refuse a per-tensor bias with another zero point, which is an error. Elsewhere it is ignored and the result is wrong, which is a warning.",
  references: ["litert:tflite/kernels/conv.cc"],
  examples: examplePair((zero) => convolution({ bias: quantized("2", "i32", `0.01:${zero}`) }), "40", "0"),
  checks: onLayers(({ kernel, bias }, op) => {
    const { scales = [], zeroPoints = [] } = bias.type ?? {};
    const channel = zeroPoints.findIndex((each) => each !== 0);
    const [zeroPoint, scale = 0] = [zeroPoints[channel], scales[channel]];
    if (zeroPoint === undefined) return undefined;
    const refused = zeroPoints.length === 1 && kernel.refuses?.includes("bias-zero-point");
    return {
      at: bias.part,
      severity: refused ? "error" : "warning",
      message: `bias zero point${ofChannel(channel, zeroPoints.length)} of ${op.name} is ${zeroPoint}, but must be 0`,
      related: setInAlias(op.module, bias.type, "the zero point"),
      notes: [refused ? REFUSED : `the kernel ignores it, so the result is off by ${showReal(zeroPoint * scale, 3)}`],
      help: "subtract the zero point from the stored values, and set it to 0",
    };
  }),
});
