import { assignedDevice } from "../../analysis/placement.ts";
import { tableVerdict } from "../../analysis/target-verdict.ts";
import { correctionOf } from "../../targets/support.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { forComputations, missingKernel } from "../checks/target/kernels.ts";
import { countedVerdict } from "../checks/target/refusal.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const gpuFallback = defineRule({
  id: "target/gpu-fallback",
  severity: "warning",
  stage: "target",
  targets: ["gpu"],
  summary: "On gpu, an op should not have only a CPU kernel.",
  why: "TensorFlow silently places such an op on the CPU, and its operands and results are copied between the two devices at every step. An op whose `device` is a CPU is there on purpose, and is not reported.",
  references: ["tensorflow:tensorflow/core/common_runtime/colocation_graph.cc"],
  examples: examplePair((name) => matrixExample(name, "f32"), "tf.MatrixSquareRoot", "tf.MatrixInverse"),
  checks: forComputations((op, context) => {
    if (countedVerdict("gpu", op, context) !== "fails" || tableVerdict("cpu", op.node) !== "works") return undefined;
    if (correctionOf("gpu", op.name)?.isPlaced) return undefined;
    const unless = assignedDevice(op.node) === "GPU" ? ", or fails to be placed if soft placement is off" : "";
    return missingKernel("gpu", op, `, so it is silently placed on the CPU${unless}`);
  }),
});
