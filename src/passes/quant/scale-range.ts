import { isModelFile } from "../../analysis/flatbuffer.ts";
import { scaleLimits, scaleOutOfRange } from "../../ast/quantized-limits.ts";
import { showApart, showReal } from "../../diagnostics/real-numbers.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { ofChannel } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const scaleRange = defineRule({
  id: "quant/scale-range",
  severity: "error",
  stage: "verifier",
  summary: "A scale is positive and finite in the expressed type.",
  why: "MLIR refuses to parse a scale outside the expressed type's positive range, which for f16 is 5.96e-8 to 65504. A zero or infinite scale usually comes from a tensor that was constant, or overflowed, in calibration. In a .tflite file a zero scale is a warning, since the interpreter loads it; quant/kernel-parameters reports the kernels that then stop.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/QuantTypes.cpp"],
  examples: examplePair(quantTypeExample, "uniform<i8:f16, 2.0e-8>", "uniform<i8:f32, 2.0e-8>"),
  *checkModule(module) {
    for (const { type, span } of module.quantizedTypes) {
      const { scales, expressed } = type;
      const channel = scaleOutOfRange(type);
      const scale = scales[channel];
      if (scale === undefined || !expressed) continue;
      const [least, greatest] = scaleLimits(expressed);
      const [found] = showApart(scale, scale < least ? least : greatest);
      yield {
        at: span,
        severity: scale === 0 && isModelFile(module) ? "warning" : "error",
        message: `quantization scale${ofChannel(channel, scales.length)} is ${found}, but the expressed type ${expressed.text} allows ${showReal(least, 3)} to ${showReal(greatest)}`,
        help:
          scale > 0 && Number.isFinite(scale) && expressed.text !== "f32"
            ? "use a wider expressed type, or rescale the tensor"
            : "give the tensor a finite range of some width; one that is constant in calibration can take any positive scale",
      };
    }
  },
});
