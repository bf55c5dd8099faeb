import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { hloDequantize } from "../checks/table/examples.ts";
import { refusedFor } from "../checks/table/slot-types.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const quantElementType = defineRule({
  id: "quant/element-type",
  severity: "error",
  stage: "types",
  yieldsToKernels: true,
  summary:
    "A quantization op must get the element types that it is defined for, and a quantized type may stand only where an op allows it.",
  why: "The verifier rejects the op. Plain integers are no quantized type, since they carry no scale, and most ops that compute take quantized values only per tensor, or not at all.",
  references: [
    "stablehlo:stablehlo/dialect/Base.td",
    "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_generated_ops.td",
  ],
  examples: examplePair(hloDequantize, "i8", "!quant.uniform<i8:f32, 0.5>"),
  checks: forDefinedOps((op) => refusedFor(op, "element", "quant")),
});
