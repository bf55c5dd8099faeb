import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const opAttribute = defineRule({
  id: "op/attribute",
  severity: "error",
  stage: "types",
  summary: "An attribute must be of the kind, the type and the values that the op's definition allows.",
  why: "The verifier rejects the op. A number with no type is an i64 or an f64, and enum values are case-sensitive.",
  ...legacy("op/attribute"),
});
