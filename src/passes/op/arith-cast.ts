import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const arithCast = defineRule({
  id: "op/arith-cast",
  severity: "error",
  stage: "verifier",
  summary: "An arith cast must go the way that its name says: wider, narrower, to or from index, or at one width.",
  why: "The verifier rejects the op. f16 and bf16 have one width, so neither extends to the other.",
  ...legacy("op/arith-cast"),
});
