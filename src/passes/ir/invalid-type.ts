import { defineRule } from "../rule.ts";

export const invalidType = defineRule({
  id: "ir/invalid-type",
  severity: "error",
  stage: "reading",
  summary: "A type must be built from parts that it can hold.",
  why: "MLIR's parser rejects a tensor of tensors, a memref or a vector of quantized elements, a complex type of anything but numbers, and a TensorFlow resource or variant whose subtypes are not tensors.",
  references: ["llvm:mlir/lib/AsmParser/TypeParser.cpp", "tensorflow:tensorflow/core/ir/types/dialect.cc"],
  examples: {
    failing: "func.func private @read(tensor<!tf_type.resource<f32>>)",
    passing: "func.func private @read(tensor<!tf_type.resource<tensor<f32>>>)",
  },
});
