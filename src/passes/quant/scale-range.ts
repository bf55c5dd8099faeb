import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const scaleRange = defineRule({
  id: "quant/scale-range",
  severity: "error",
  stage: "verifier",
  summary: "A scale is positive and finite in the expressed type.",
  why: "MLIR refuses to parse a scale outside the expressed type's positive range, which for f16 is 5.96e-8 to 65504. A zero or infinite scale usually comes from a tensor that was constant, or overflowed, in calibration.",
  ...legacy("quant/scale-range"),
});
