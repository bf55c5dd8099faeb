import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const irIsolation = defineRule({
  id: "ir/isolation",
  severity: "error",
  stage: "verifier",
  summary: "A function, or any other op that is isolated from above, must not use a value from outside it.",
  why: "MLIR's verifier rejects it. Such an op gets its values as arguments.",
  ...legacy("ir/isolation"),
});
