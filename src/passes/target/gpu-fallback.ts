import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const gpuFallback = defineRule({
  id: "target/gpu-fallback",
  severity: "warning",
  stage: "target",
  targets: ["gpu"],
  summary: "On gpu, an op should not have only a CPU kernel.",
  why: "TensorFlow places such an op on the CPU without a word, and its operands and results are copied between the two at every step. An op whose `device` is a CPU is there on purpose, and is not reported.",
  ...legacy("target/gpu-fallback"),
});
