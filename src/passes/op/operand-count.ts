import { valueCount } from "../checks/table/counts.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

const pad = (name: string) => exampleOf(name, [F32, "tensor<1x2xi32>"], F32);

export const operandCount = defineRule({
  id: "op/operand-count",
  severity: "error",
  stage: "structure",
  summary: "An op must have as many operands as its definition lists.",
  why: "The verifier rejects the op. It often comes of taking one version of an op for another, such as Pad for PadV2.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: examplePair(pad, "tf.PadV2", "tf.Pad"),
  checks: forDefinedOps((op, facts) => valueCount(op, facts, "operand")),
});
