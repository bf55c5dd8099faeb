import { fillsSlots } from "../checks/table/counts.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const cluster = (regions: string) => inFunction("", `"tf_device.cluster"()${regions} : () -> ()`);

export const regionCount = defineRule({
  id: "op/region-count",
  severity: "error",
  stage: "structure",
  summary: "An op must have as many regions as its definition lists.",
  why: "The verifier rejects the op. Even a region that does nothing must be written.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: examplePair(cluster, "", " ({\n    tf_device.return\n  })"),
  checks: forDefinedOps((op, { regions }) => fillsSlots(op, "region", regions, op.regionCount)),
});
