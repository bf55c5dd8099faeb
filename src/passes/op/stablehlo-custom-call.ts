import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloCustomCall = defineRule({
  id: "op/stablehlo-custom-call",
  severity: "error",
  stage: "verifier",
  summary: "The layouts, aliases and config of a custom call must fit its operands and results.",
  why: "They tell the compiler how memory is shared with foreign code, so the verifier rejects an alias between different types, or a layout of another rank.",
  ...legacy("op/stablehlo-custom-call"),
});
