import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const signatureCount = defineRule({
  id: "ir/signature-count",
  severity: "error",
  stage: "reading",
  summary: "An op's signature must list one type for each operand, and for each result that is named.",
  why: "MLIR's parser rejects the op. Several results take one name as `%name:2`.",
  ...legacy("ir/signature-count"),
});
