import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const resultCount = defineRule({
  id: "op/result-count",
  severity: "error",
  stage: "structure",
  summary: "An op must have as many results as its definition lists.",
  why: "The verifier rejects the op. A result must be declared even where nothing uses it.",
  ...legacy("op/result-count"),
});
