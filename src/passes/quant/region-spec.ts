import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const regionSpec = defineRule({
  id: "quant/region-spec",
  severity: "error",
  stage: "verifier",
  summary:
    "A quantized region has a spec for each operand and result: its element type, or a quantized type that expresses it.",
  why: "The specs say how each value is to be stored once the region becomes one kernel, and TensorFlow's verifier rejects those that cannot stand for the value.",
  ...legacy("quant/region-spec"),
});
