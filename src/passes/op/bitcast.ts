import { bitWidth, showType } from "../../ast/type-queries.ts";
import type { Part } from "../../dialects/part.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const elementBits = ({ element }: Part) => element && bitWidth(element);

/** A vector's elements may be split or joined along its last dimension. */
function rowBits(part: Part): number | undefined {
  const bits = elementBits(part);
  return bits && bits * (part.shape?.at(-1) ?? 1);
}

const keepsBits =
  (bitsOf: (part: Part) => number | undefined, unit: string): Check =>
  (op) => {
    const [source, result] = [op.operand(0), op.result()];
    const [from, to] = [bitsOf(source), bitsOf(result)];
    if (!from || !to || from === to) return undefined;
    return {
      at: result,
      message: `${op.name} casts ${showType(source.type)}, with ${from} bits in ${unit}, to ${showType(result.type)}, with ${to}`,
      help: "choose a result type with as many bits, or convert the values instead",
    };
  };

export const bitcast = defineRule({
  id: "op/bitcast",
  severity: "error",
  stage: "verifier",
  summary: "A bitcast of a tensor, a vector or a complex number must keep the number of bits.",
  why: "The verifier rejects the op. It gives the same bits another type, and converts nothing.",
  references: [
    "llvm:mlir/lib/Dialect/Tensor/IR/TensorOps.cpp",
    "llvm:mlir/lib/Dialect/Vector/IR/VectorOps.cpp",
    "llvm:mlir/lib/Dialect/Complex/IR/ComplexOps.cpp",
  ],
  examples: examplePair((to) => exampleOf("vector.bitcast", ["vector<4xf32>"], to), "vector<4xbf16>", "vector<8xbf16>"),
  checks: {
    "tensor.bitcast": keepsBits(elementBits, "an element"),
    "complex.bitcast": keepsBits(elementBits, "all"),
    "vector.bitcast": keepsBits(rowBits, "its last dimension"),
  },
});
