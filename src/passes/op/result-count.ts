import { valueCount } from "../checks/table/counts.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const resultCount = defineRule({
  id: "op/result-count",
  severity: "error",
  stage: "structure",
  summary: "An op must have as many results as its definition lists.",
  why: "The verifier rejects the op. A result must be declared even where nothing uses it.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: examplePair((name) => exampleOf(name, [F32, "tensor<i32>"], F32), "tf.TopKV2", "tf.Cumsum"),
  checks: forDefinedOps((op, facts) => valueCount(op, facts, "result")),
});
