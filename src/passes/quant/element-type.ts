import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantElementType = defineRule({
  id: "quant/element-type",
  severity: "error",
  stage: "types",
  summary:
    "A quantization op must get the element types that it is defined for, and a quantized type may stand only where an op allows it.",
  why: "The verifier rejects the op. Plain integers are no quantized type, since they carry no scale, and most ops that compute take quantized values only per tensor, or not at all.",
  ...legacy("quant/element-type"),
});
