import { groupOf } from "../checks/group.ts";
import { allowedAttributes } from "../checks/table/attributes.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { ncclAllReduce } from "../checks/table/examples.ts";
import { examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const allReduceAttribute = defineRule({
  id: "all-reduce/attribute",
  severity: "error",
  stage: "types",
  summary: "The attributes of a collective op, such as its reduction, must have values that its definition allows.",
  why: 'The verifier rejects the op. Collectives spell their reductions differently: "Add" in CollectiveReduceV2 is "sum" in NcclAllReduce.',
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_generated_ops.td"],
  examples: examplePair((reduction) => ncclAllReduce(F32, F32, reduction), "Add", "sum"),
  checks: forDefinedOps(allowedAttributes, (_, name) => groupOf(name) === "all-reduce"),
});
