import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { disagreementIn, tiesTypes } from "../checks/table/relations.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const opShape = defineRule({
  id: "op/shape",
  severity: "error",
  stage: "types",
  summary: "Shapes must be equal, broadcast or otherwise fit together as the op's definition says.",
  why: "The verifier rejects the op. TensorFlow's binary ops broadcast as NumPy does; StableHLO's do not broadcast at all.",
  references: ["llvm:mlir/lib/IR/Operation.cpp", "llvm:mlir/lib/Dialect/Traits.cpp"],
  examples: examplePair((rhs) => exampleOf("tf.Mul", [F32, rhs], F32), "tensor<3xf32>", "tensor<1xf32>"),
  checks: forDefinedOps((op) => disagreementIn(op, "shape"), tiesTypes),
});
