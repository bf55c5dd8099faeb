import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const successorCount = defineRule({
  id: "op/successor-count",
  severity: "error",
  stage: "structure",
  summary: "A branch must name as many blocks as its definition lists, and other ops must name none.",
  why: "The verifier rejects the op.",
  ...legacy("op/successor-count"),
});
