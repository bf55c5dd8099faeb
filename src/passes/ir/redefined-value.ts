import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const redefinedValue = defineRule({
  id: "ir/redefined-value",
  severity: "error",
  stage: "reading",
  summary: "A value must be defined once.",
  why: "MLIR is in SSA form, and its parser rejects a name that is already in scope.",
  ...legacy("ir/redefined-value"),
});
