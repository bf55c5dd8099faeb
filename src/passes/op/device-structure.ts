import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const deviceStructure = defineRule({
  id: "op/device-structure",
  severity: "error",
  stage: "verifier",
  summary: "A replicated or parallel computation must have an input, a device and a result for each of its parts.",
  why: "TensorFlow's verifier counts the devices, inputs and results of tf_device.replicate against `n`, and the results of tf_device.parallel_execute against what its regions return.",
  ...legacy("op/device-structure"),
});
