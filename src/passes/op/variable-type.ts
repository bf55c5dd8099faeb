import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const variableType = defineRule({
  id: "op/variable-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A variable must be read, assigned and updated in the element type that its handle holds.",
  why: "These ops convert nothing. The verifier does not look at the handle's subtype, and the kernel then fails on the variable's real type. It is a common slip in mixed precision, where variables stay f32.",
  ...legacy("op/variable-type"),
});
