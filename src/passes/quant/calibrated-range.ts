import { emptyCalibration } from "../../ast/quantized-limits.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const calibratedRange = defineRule({
  id: "quant/calibrated-range",
  severity: "error",
  stage: "verifier",
  summary: "A calibrated range has its minimum below its maximum.",
  why: "No scale can be derived from an empty range, and MLIR refuses to parse one.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/QuantTypes.cpp"],
  examples: examplePair(quantTypeExample, "calibrated<f32<6.0:0.0>>", "calibrated<f32<0.0:6.0>>"),
  *checkModule({ quantizedTypes }) {
    for (const { type, span } of quantizedTypes) {
      const limits = emptyCalibration(type)?.map((limit) => showReal(limit));
      if (!limits) continue;
      const message = `calibrated range ${limits.join(":")} is empty: its minimum must be below its maximum`;
      yield { at: span, message, help: "calibrate on data that varies, or widen the range" };
    }
  },
});
