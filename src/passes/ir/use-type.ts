import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const useType = defineRule({
  id: "ir/use-type",
  severity: "error",
  stage: "reading",
  summary: "Each use of a value must spell the type of its definition.",
  why: "MLIR has no implicit conversion, not even from a static shape to a dynamic one, and its parser rejects the use. Only the first such use of a value is reported.",
  ...legacy("ir/use-type"),
});
