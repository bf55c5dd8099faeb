import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const zeroPointRange = defineRule({
  id: "quant/zero-point-range",
  severity: "warning",
  stage: "runtime",
  summary: "A zero point lies inside its type's storage range.",
  why: "MLIR never compares the two. With the zero point outside, real 0 cannot be stored, so padding and ReLU give wrong values, and StableHLO ops reject the type.",
  ...legacy("quant/zero-point-range"),
});
