import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { unary } from "../checks/table/examples.ts";
import { refusedFor } from "../checks/table/slot-types.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const typeKind = defineRule({
  id: "op/type-kind",
  severity: "error",
  stage: "types",
  summary:
    "Each operand and result must be the kind of type that the op's definition allows: a tensor, a token, a tuple.",
  why: "The verifier rejects the op. A scalar must be written as a tensor of rank 0.",
  references: ["llvm:mlir/include/mlir/IR/CommonTypeConstraints.td"],
  examples: examplePair((type) => unary("tf.Neg", type), "f32", "tensor<f32>"),
  checks: forDefinedOps((op) => refusedFor(op, "kind")),
});
