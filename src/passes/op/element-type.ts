import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { unary } from "../checks/table/examples.ts";
import { refusedFor } from "../checks/table/slot-types.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const elementType = defineRule({
  id: "op/element-type",
  severity: "error",
  stage: "types",
  yieldsToKernels: true,
  summary: "Each operand and result must have an element type that the op's definition allows.",
  why: "The verifier rejects the op. A cast to lower precision often reaches an op that was never defined for it.",
  references: [
    "llvm:mlir/include/mlir/IR/CommonTypeConstraints.td",
    "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_generated_ops.td",
  ],
  examples: examplePair((element) => unary("tf.Cholesky", `tensor<4x4x${element}>`), "bf16", "f32"),
  checks: forDefinedOps((op) => refusedFor(op, "element", "op")),
});
