import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const undefinedValue = defineRule({
  id: "ir/undefined-value",
  severity: "error",
  stage: "reading",
  summary: "Each value that is used must be defined, in its region or one around it.",
  why: "MLIR's parser rejects the file. A value defined inside a region is not visible after it.",
  ...legacy("ir/undefined-value"),
});
