import { groupOf } from "../checks/group.ts";
import { allowedAttributes } from "../checks/table/attributes.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { maxPool } from "../checks/table/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const opAttribute = defineRule({
  id: "op/attribute",
  severity: "error",
  stage: "types",
  summary: "An attribute must be of the kind, the type and the values that the op's definition allows.",
  why: "The verifier rejects the op. A number with no type is an i64 or an f64, and enum values are case-sensitive.",
  references: ["llvm:mlir/include/mlir/IR/CommonAttrConstraints.td"],
  examples: examplePair(maxPool, ', padding = "same"', ', padding = "SAME"'),
  checks: forDefinedOps(allowedAttributes, (facts, name) => facts.attributes.length > 0 && groupOf(name) === "op"),
});
