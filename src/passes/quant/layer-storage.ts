import { orList } from "../../diagnostics/wording.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { isRefused, onLayers, runsAnyway } from "../checks/quant/layers.ts";
import { REFUSED } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const layerStorage = defineRule({
  id: "quant/layer-storage",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The weights and the result of a TFLite layer have types that the kernel for its input takes.",
  why: "The converter checks each operand against a list of its own, and not the combination. The interpreter refuses a layer that was only partly quantized, such as one with a quantized input and float weights. Some convolutions take integer weights of the wrong type, and read their bytes as another.",
  references: ["litert:tflite/kernels/conv.cc", "litert:tflite/kernels/fully_connected.cc"],
  examples: examplePair(
    (weights) => convolution({ weights }),
    "tensor<2x1x1x2xf32>",
    quantized("2x1x1x2", "i8", "0.02"),
  ),
  checks: onLayers((layer, op) => {
    const { kernel, input, weights, output } = layer;
    const [name, tensor] = isRefused(weights, kernel.weights)
      ? (["weights", weights] as const)
      : (["result", output] as const);
    if (!isRefused(tensor, kernel[name]) || runsAnyway(layer, op)) return undefined;
    return {
      at: tensor.part,
      message: `${op.name} has ${input.storage} input and ${tensor.storage} ${name}, but its kernel for ${input.storage} takes ${orList(kernel[name])} ${name}`,
      notes: [name === "weights" ? `${REFUSED}, or misreads the bytes of its weights` : REFUSED],
      help: `use ${kernel[name][0]} ${name}, or ${input.type ? "dequantize the input and keep the whole layer in float" : "quantize the whole layer"}`,
    };
  }),
});
