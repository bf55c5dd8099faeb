import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const booleanReduction = defineRule({
  id: "all-reduce/boolean-reduction",
  severity: "error",
  stage: "runtime",
  summary: "DTensor can reduce i1 only with All, Any, Min or Max.",
  why: "The verifier takes any pair of type and reduction. DTensor's lowering of collective types refuses the others.",
  ...legacy("all-reduce/boolean-reduction"),
});
