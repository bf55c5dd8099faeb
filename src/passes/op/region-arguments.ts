import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { ifRegion, YIELD } from "../checks/table/examples.ts";
import { defineRule } from "../rule.ts";

const noArguments = (op: OpView) =>
  op.node.regions.flatMap(({ blocks }, index) => {
    const count = blocks[0]?.args.length;
    if (!count) return [];
    const message = `${op.regionName(index)} of ${op.name} has ${counted(count, "argument")}, but may have none`;
    return { message, help: "remove them, and use the values from outside the region directly" };
  });

export const regionArguments = defineRule({
  id: "op/region-arguments",
  severity: "error",
  stage: "verifier",
  summary: "The regions of an op that passes them nothing must have no arguments.",
  why: "The verifier rejects the op. Such a region uses the values around it directly.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: { failing: ifRegion("^entry(%y: tensor<i1>):", YIELD), passing: ifRegion(YIELD) },
  checks: forDefinedOps(noArguments, ({ traits }) => traits.includes("NoRegionArguments")),
});
