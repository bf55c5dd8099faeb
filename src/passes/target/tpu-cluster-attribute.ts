import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tpuClusterAttribute = defineRule({
  id: "target/tpu-cluster-attribute",
  severity: "error",
  stage: "target",
  targets: ["tpu"],
  summary: "On tpu, a replicated cluster must have the attributes that the all-reduce rewrite reads.",
  why: "The pass fails on a replicated cluster without num_cores_per_replica, and on one without topology or device_assignment once it has a value to rewrite.",
  ...legacy("target/tpu-cluster-attribute"),
});
