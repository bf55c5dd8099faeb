import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloParameters = defineRule({
  id: "quant/stablehlo-parameters",
  severity: "error",
  stage: "verifier",
  summary:
    "A StableHLO op that only moves data must keep its scales and zero points, and a dot's weights have zero point 0.",
  why: "Such an op copies the stored integers, so another scale would change every value. The verifier rejects it.",
  ...legacy("quant/stablehlo-parameters"),
});
