import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tpuKernel = defineRule({
  id: "target/tpu-kernel",
  severity: "error",
  stage: "target",
  targets: ["tpu"],
  summary: "On tpu, XLA must have a TPU kernel for every op of a cluster and its element types.",
  why: "A TPU runs only what XLA compiles. In a cluster that allows soft placement the op is moved to the host instead, which stalls the TPU at every step; that is a warning.",
  ...legacy("target/tpu-kernel"),
});
