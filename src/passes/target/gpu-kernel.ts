import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const gpuKernel = defineRule({
  id: "target/gpu-kernel",
  severity: "error",
  stage: "target",
  targets: ["gpu"],
  summary: "On gpu, every op needs a GPU or a CPU kernel for its element types.",
  why: "TensorFlow falls back on the CPU for an op without a GPU kernel. With neither kernel, the graph fails to be placed.",
  ...legacy("target/gpu-kernel"),
});
