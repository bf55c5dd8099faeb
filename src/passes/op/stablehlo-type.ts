import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloType = defineRule({
  id: "op/stablehlo-type",
  severity: "error",
  stage: "verifier",
  summary:
    "In StableHLO, a future holds ranked tensors, only dynamic dimensions have bounds, and quantized storage is not siN.",
  why: "StableHLO verifies its own types as it reads them, and refuses the module.",
  ...legacy("op/stablehlo-type"),
});
