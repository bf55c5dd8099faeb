import { emptyBlock, negativeAxis } from "../../ast/quantized-limits.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const typeAxis = defineRule({
  id: "quant/type-axis",
  severity: "error",
  stage: "verifier",
  summary: "A quantized axis is not negative, and a block size is positive.",
  why: "MLIR refuses to parse either. Unlike the axes of most ops, a type's axis cannot count from the back.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/QuantTypes.cpp"],
  examples: examplePair((axis) => quantTypeExample(`uniform<i8:f32:${axis}, {0.1, 0.2, 0.3}>`), "-1", "0"),
  *checkModule({ quantizedTypes }) {
    for (const { type, span: at } of quantizedTypes) {
      const [axis, block] = [negativeAxis(type), emptyBlock(type)];
      if (axis !== undefined) {
        const message = `quantized axis is ${axis}, but must not be negative`;
        yield { at, message, help: "count the axis from the front of the shape" };
      } else if (block) {
        const message = `block size of quantized axis ${block.axis} is ${block.size}, but must be positive`;
        yield { at, message, help: "give the number of elements that share one scale, or leave the axis out" };
      }
    }
  },
});
