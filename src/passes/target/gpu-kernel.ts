import { assignedDevice } from "../../analysis/placement.ts";
import { tableVerdict } from "../../analysis/target-verdict.ts";
import { isHlo } from "../../targets/hlo-support.ts";
import { correctionOf } from "../../targets/support.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { forComputations, missingKernel, missingRuntimeKernel } from "../checks/target/kernels.ts";
import { countedVerdict } from "../checks/target/refusal.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const gpuKernel = defineRule({
  id: "target/gpu-kernel",
  severity: "error",
  stage: "target",
  targets: ["gpu"],
  summary: "On gpu, every op needs a GPU or a CPU kernel for its element types.",
  why: "TensorFlow falls back on the CPU for an op without a GPU kernel. With neither kernel, the graph fails to be placed. An all-reduce of i32 or bf16 is placed on the GPU and fails there, which is a warning where the op names no device.",
  references: ["tensorflow:tensorflow/core/common_runtime/colocation_graph.cc"],
  examples: examplePair((type) => matrixExample("tf.Cholesky", type), "f16", "f32"),
  checks: forComputations((op, context) => {
    if (countedVerdict("gpu", op, context) !== "fails") return undefined;
    // XLA compiles a program for one device, and has nothing to fall back on.
    if (isHlo(op.name)) return missingKernel("gpu", op);
    if (correctionOf("gpu", op.name)?.isPlaced) {
      // An op without a device may yet be given to the CPU by its caller.
      return { ...missingKernel("gpu", op), severity: assignedDevice(op.node) === "GPU" ? "error" : "warning" };
    }
    const onCpu = tableVerdict("cpu", op.node);
    if (onCpu === "unknown") context.uncheckedOn("gpu", op);
    if (onCpu !== "fails") return undefined;
    const finding = missingRuntimeKernel("gpu", op);
    return { ...finding, notes: ["there is no CPU kernel to fall back on", ...(finding.notes ?? [])] };
  }),
});
