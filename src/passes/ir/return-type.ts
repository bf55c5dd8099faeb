import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const returnType = defineRule({
  id: "ir/return-type",
  severity: "error",
  stage: "verifier",
  summary: "A function must return exactly the types that it declares.",
  why: "MLIR's verifier rejects it. After a change of precision inside a function, its signature must change too, or the result must be cast back.",
  ...legacy("ir/return-type"),
});
