import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const segmentSizes = defineRule({
  id: "op/segment-sizes",
  severity: "error",
  stage: "structure",
  summary: "An op with several lists of operands or results must give their lengths, and they must add up.",
  why: "Nothing else tells where one list ends and the next begins, so the verifier rejects the op.",
  ...legacy("op/segment-sizes"),
});
