import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const deviceType = defineRule({
  id: "op/device-type",
  severity: "error",
  stage: "verifier",
  summary: "The values that enter and leave a replicated or parallel computation must have the types that it uses.",
  why: "TensorFlow's verifier wants one element type for all replicas of a value of tf_device.replicate, and results of tf_device.parallel_execute that are identical to what its regions return.",
  ...legacy("op/device-type"),
});
