import { isFromFlatbuffer, isModelFile } from "../../analysis/flatbuffer.ts";
import { isRetyped } from "../../analysis/tflite-kernel.ts";
import type { Layer } from "../../analysis/tflite-layer.ts";
import { orList } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { isRefused, onLayers } from "../checks/quant/layers.ts";
import { REFUSED } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** The int16 kernels hold the bias to the type that an option names. */
function hasNamedType({ input, bias }: Layer, op: OpView) {
  const option = op.attributes.get("quantized_bias_type");
  const named = option?.kind === "type" && option.type.kind === "integer" ? option.type.text : undefined;
  if (input.storage !== "i16" || !named || !bias.storage || bias.storage === named) return undefined;
  if (!isModelFile(op.module)) return undefined;
  const message = `bias of ${op.name} is stored as ${bias.storage}, but its option quantized_bias_type says ${named}`;
  return { at: bias.part, message, notes: [REFUSED], help: `quantize the bias to ${named}` };
}

export const biasStorage = defineRule({
  id: "quant/bias-storage",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "The bias of a TFLite layer is i32 for an 8-bit input, i64 or i32 for an int16 input, and f32 for a float one.",
  why: "The bias is added to the accumulator as it is, so the interpreter refuses one of another type; only an 8-bit fully_connected lets i64 through and misreads it, which is a warning. With int16 input, depthwise_conv_2d takes only i64. TensorFlow's dump of a .tflite file shows an i64 bias in the narrowest type that holds its values, so there any integer passes.",
  references: ["litert:tflite/kernels/conv.cc", "litert:tflite/kernels/fully_connected.cc"],
  examples: examplePair((bias) => convolution({ bias }), "tensor<2xf32>", quantized("2", "i32", "0.01")),
  checks: onLayers((layer, op) => {
    const { kernel, input, bias } = layer;
    if (!isRefused(bias, kernel.bias)) return hasNamedType(layer, op);
    if (isRetyped(bias.part)) return undefined;
    if (input.storage === "i16" && bias.type && isFromFlatbuffer(op.node) && !isModelFile(op.module)) return undefined;
    const misread = bias.storage === kernel.misreadsBias;
    return {
      at: bias.part,
      severity: misread ? "warning" : "error",
      message: `bias of ${op.name} is stored as ${bias.storage}, but its kernel for ${input.storage} input takes ${orList(kernel.bias)}`,
      notes: [misread ? `the kernel reads its bytes as ${kernel.bias[0]}, and computes a wrong result` : REFUSED],
      help: input.type
        ? `quantize the bias to ${kernel.bias[0]}, with zero point 0 and scale = input scale × weight scale`
        : "keep the bias in f32, even where the weights are quantized",
    };
  }),
});
