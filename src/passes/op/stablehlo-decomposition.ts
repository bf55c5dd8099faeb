import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloDecomposition = defineRule({
  id: "op/stablehlo-decomposition",
  severity: "error",
  stage: "verifier",
  summary: "A composite must have the signature of the function that it decomposes into.",
  why: "A compiler that does not know a composite calls its decomposition instead, so the verifier wants identical types.",
  ...legacy("op/stablehlo-decomposition"),
});
