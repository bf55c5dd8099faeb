import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const undefinedSymbol = defineRule({
  id: "ir/undefined-symbol",
  severity: "error",
  stage: "verifier",
  summary: "A call or a function constant must name a function of its module.",
  why: "MLIR's verifier rejects it. A section of a pass log is not held to this, since it may show one function alone.",
  ...legacy("ir/undefined-symbol"),
});
