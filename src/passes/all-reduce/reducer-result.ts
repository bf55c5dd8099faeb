import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const reducerResult = defineRule({
  id: "all-reduce/reducer-result",
  severity: "error",
  stage: "verifier",
  summary: "The result of a StableHLO all-reduce has the element type of its reducer.",
  why: "A sum that is accumulated in a wider type is not converted back, so the verifier rejects a result of the operand's type.",
  ...legacy("all-reduce/reducer-result"),
});
