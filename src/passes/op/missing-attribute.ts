import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const missingAttribute = defineRule({
  id: "op/missing-attribute",
  severity: "error",
  stage: "types",
  summary: "An op must have every attribute that its definition gives no default for.",
  why: "The verifier rejects the op.",
  ...legacy("op/missing-attribute"),
});
