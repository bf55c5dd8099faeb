import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfRank = defineRule({
  id: "op/tf-rank",
  severity: "error",
  stage: "verifier",
  summary: "The operands and results of a tf op must have the ranks that the op works on.",
  why: "Many ops take a scalar, a vector or an image in a fixed place, and TensorFlow's verifier rejects any other rank there. An unranked tensor always passes.",
  ...legacy("op/tf-rank"),
});
