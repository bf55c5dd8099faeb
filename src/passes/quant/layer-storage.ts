import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const layerStorage = defineRule({
  id: "quant/layer-storage",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The weights and the result of a TFLite layer have types that the kernel for its input takes.",
  why: "The converter checks each operand against a list of its own, and not the combination. The interpreter refuses a layer that was only partly quantized, such as one with a quantized input and float weights. Some convolutions take integer weights of the wrong type, and read their bytes as another.",
  ...legacy("quant/layer-storage"),
});
