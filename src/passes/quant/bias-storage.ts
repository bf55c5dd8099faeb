import { isFromFlatbuffer, isModelFile } from "../../analysis/flatbuffer.ts";
import { orList } from "../../diagnostics/wording.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { isRefused, onLayers } from "../checks/quant/layers.ts";
import { REFUSED } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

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
  checks: onLayers(({ kernel, input, bias }, op) => {
    if (!isRefused(bias, kernel.bias)) return undefined;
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
