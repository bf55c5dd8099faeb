import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const blockLabel = defineRule({
  id: "ir/block-label",
  severity: "error",
  stage: "reading",
  summary: "Each block that a branch names must be defined once, in the same region.",
  why: "MLIR's parser rejects the region. It also rejects a label on an entry block whose arguments the op has already named.",
  ...legacy("ir/block-label"),
});
