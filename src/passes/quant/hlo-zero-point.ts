import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { hloDequantize } from "../checks/table/examples.ts";
import { mayLimitQuantizedTypes, refusedFor } from "../checks/table/slot-types.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const hloZeroPoint = defineRule({
  id: "quant/hlo-zero-point",
  severity: "error",
  stage: "types",
  yieldsToKernels: true,
  summary: "On a StableHLO op, every zero point of a quantized type must lie in its storage range.",
  why: "StableHLO's verifier rejects the op, though the type itself parses: the real value 0 could not be stored.",
  references: ["stablehlo:stablehlo/dialect/Base.cpp"],
  examples: examplePair(hloDequantize, "!quant.uniform<i8:f32, 0.5:128>", "!quant.uniform<u8:f32, 0.5:128>"),
  checks: forDefinedOps((op) => refusedFor(op, "zero-point"), mayLimitQuantizedTypes),
});
