import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { hloDequantize } from "../checks/table/examples.ts";
import { mayLimitQuantizedTypes, refusedFor } from "../checks/table/slot-types.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const hloAxis = defineRule({
  id: "quant/hlo-axis",
  severity: "error",
  stage: "types",
  summary: "On a StableHLO op, a per-axis type must name an axis of its tensor, and have one scale for each slice.",
  why: "StableHLO's verifier rejects the op. It often follows a transpose or a reshape that left the type as it was.",
  references: ["stablehlo:stablehlo/dialect/Base.cpp"],
  examples: examplePair(
    (scales) => hloDequantize(`!quant.uniform<i8:f32:0, {${scales}}>`),
    "0.5, 0.25, 0.125",
    "0.5, 0.25",
  ),
  checks: forDefinedOps((op) => refusedFor(op, "quantized-axis"), mayLimitQuantizedTypes),
});
