import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { disagreementIn, tiesTypes } from "../checks/table/relations.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const opSameType = defineRule({
  id: "op/same-type",
  severity: "error",
  stage: "types",
  yieldsToKernels: true,
  summary: "The operands and results that an op's definition ties together must have the same element type.",
  why: "The verifier rejects the op: MLIR promotes nothing. Under mixed precision it is the mark of a missing cast.",
  references: [
    "llvm:mlir/lib/IR/Operation.cpp",
    "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_traits.h",
    "stablehlo:stablehlo/dialect/Base.cpp",
  ],
  examples: examplePair((rhs) => exampleOf("tf.Mul", [F32, rhs], F32), "tensor<4xbf16>", F32),
  checks: forDefinedOps((op) => disagreementIn(op, "element", "op"), tiesTypes),
});
