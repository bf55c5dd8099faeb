import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tpuBroadcastType = defineRule({
  id: "target/tpu-broadcast-type",
  severity: "warning",
  stage: "target",
  targets: ["tpu"],
  summary: "On tpu, a value that is broadcast into a replicated cluster should not be f16 or tf32.",
  why: "The all-reduce rewrite takes these types, but feeds the other replicas from tf.TPUDummyInput, which allows only f32 and bf16. The pass thus builds an invalid op.",
  ...legacy("target/tpu-broadcast-type"),
});
