import { nonFloatExpressed } from "../../ast/quantized-limits.ts";
import { showType } from "../../ast/type-queries.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const expressedType = defineRule({
  id: "quant/expressed-type",
  severity: "error",
  stage: "verifier",
  summary: "The expressed type of a quantized type is a float type.",
  why: "The expressed type is what dequantizing gives, and MLIR refuses to parse anything but a float there.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/QuantTypes.cpp"],
  examples: examplePair(quantTypeExample, "uniform<i8:i32, 0.1>", "uniform<i8:f32, 0.1>"),
  *checkModule({ quantizedTypes }) {
    for (const { type, span } of quantizedTypes) {
      const expressed = nonFloatExpressed(type);
      if (!expressed) continue;
      const message = `expressed type of a quantized type is ${showType(expressed)}, but must be a float type`;
      yield { at: span, message, help: "name the float type that the stored integers stand for, such as f32" };
    }
  },
});
