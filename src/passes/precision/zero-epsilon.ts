import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const zeroEpsilon = defineRule({
  id: "precision/zero-epsilon",
  severity: "warning",
  stage: "advice",
  summary: "The f16 epsilon that guards a division, an inverse root or a logarithm should not be zero.",
  why: "Tracing rounds an epsilon such as 1e-12 to f16, and the dump shows only a 0 that is added or taken as a lower bound. TensorFlow's optimizer may then remove the addition, and nothing is left for a linter to see.",
  ...legacy("precision/zero-epsilon"),
});
