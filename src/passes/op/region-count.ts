import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const regionCount = defineRule({
  id: "op/region-count",
  severity: "error",
  stage: "structure",
  summary: "An op must have as many regions as its definition lists.",
  why: "The verifier rejects the op. Even a region that does nothing must be written.",
  ...legacy("op/region-count"),
});
