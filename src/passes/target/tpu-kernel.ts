import { allowsSoftPlacement } from "../../analysis/placement.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { forComputations, missingKernel } from "../checks/target/kernels.ts";
import { countedVerdict } from "../checks/target/refusal.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const tpuKernel = defineRule({
  id: "target/tpu-kernel",
  severity: "error",
  stage: "target",
  targets: ["tpu"],
  summary: "On tpu, XLA must have a TPU kernel for every op of a cluster and its element types.",
  why: "A TPU runs only what XLA compiles. In a cluster that allows soft placement the op is moved to the host instead, which stalls the TPU at every step; that is a warning.",
  references: ["tensorflow:tensorflow/compiler/mlir/tf2xla/internal/passes/mark_ops_for_outside_compilation.cc"],
  examples: examplePair((name) => matrixExample(name, "f32"), "tf.MatrixSquareRoot", "tf.MatrixInverse"),
  checks: forComputations((op, context) => {
    if (countedVerdict("tpu", op, context) !== "fails") return undefined;
    if (!allowsSoftPlacement(op.node, op.module)) return missingKernel("tpu", op);
    return { ...missingKernel("tpu", op, ", so it is silently moved to the host"), severity: "warning" };
  }),
});
