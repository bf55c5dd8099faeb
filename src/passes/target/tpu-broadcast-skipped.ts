import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tpuBroadcastSkipped = defineRule({
  id: "target/tpu-broadcast-skipped",
  severity: "warning",
  stage: "target",
  targets: ["tpu"],
  summary:
    "On tpu, a large value that is broadcast into a replicated cluster should be f32 or bf16, with a static shape.",
  why: "The TPU bridge turns the broadcast of such a value into an all-reduce between the chips. It skips any other without a word, and the host then copies it to every replica at every step.",
  ...legacy("target/tpu-broadcast-skipped"),
});
