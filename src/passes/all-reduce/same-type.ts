import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const allReduceSameType = defineRule({
  id: "all-reduce/same-type",
  severity: "error",
  stage: "types",
  summary: "The result of a collective op must have the element type of its input.",
  why: "The verifier rejects the op. A collective converts nothing: to accumulate in a wider type, cast before it.",
  ...legacy("all-reduce/same-type"),
});
