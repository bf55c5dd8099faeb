import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { disagreementIn, tiesTypes } from "../checks/table/relations.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

const QUANTIZED = "tensor<4x!quant.uniform<i8:f32, 0.5>>";
const multiplyBy = (rhs: string) => exampleOf("stablehlo.multiply", [QUANTIZED, rhs], QUANTIZED);

export const quantSameType = defineRule({
  id: "quant/same-type",
  severity: "error",
  stage: "types",
  yieldsToKernels: true,
  summary: "Where an op ties element types together, all or none must be quantized, and with the same storage.",
  why: "The verifier rejects the op. StableHLO lets scales and zero points differ, but not the storage type, its range, the expressed type or the granularity.",
  references: ["stablehlo:stablehlo/dialect/Base.cpp"],
  examples: examplePair(multiplyBy, F32, "tensor<4x!quant.uniform<i8:f32, 0.25>>"),
  checks: forDefinedOps((op) => disagreementIn(op, "element", "quant"), tiesTypes),
});
