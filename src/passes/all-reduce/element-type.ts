import { isCollective } from "../../dialects/op-families.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { ncclAllReduce } from "../checks/table/examples.ts";
import { refusedFor } from "../checks/table/slot-types.ts";
import { examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const allReduceElementType = defineRule({
  id: "all-reduce/element-type",
  severity: "error",
  stage: "types",
  summary: "A collective op must exchange values of an element type that its definition allows.",
  why: "The verifier rejects the op. The lists differ from one collective to the next: NcclAllReduce and CollectiveGatherV2 take no bf16, and XlaAllReduce no f64.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_generated_ops.td"],
  examples: examplePair(ncclAllReduce, "tensor<4xbf16>", F32),
  checks: forDefinedOps(
    (op) => refusedFor(op, "element", "all-reduce"),
    (_, name) => isCollective(name),
  ),
});
