import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { OpFacts } from "../../dialects/table.ts";
import { firstFinding } from "../checks/combine.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { ifRegion, YIELD } from "../checks/table/examples.ts";
import { defineRule } from "../rule.ts";

const blockCounts = (op: OpView, { regions: slots, traits }: OpFacts) =>
  firstFinding(op.node.regions, ({ blocks: { length: found } }, index) => {
    // Only the last slot may be variadic.
    const wanted = (slots[index] ?? slots.at(-1))?.blocks ?? (found > 1 && traits.includes("SingleBlock") ? 1 : found);
    if (found === wanted) return undefined;
    return {
      message: `${op.regionName(index)} of ${op.name} has ${counted(found, "block")}, but must have ${wanted}`,
      help: found < wanted ? "give the region a body" : "merge the blocks, with structured control flow for branches",
    };
  });

export const regionBlocks = defineRule({
  id: "op/region-blocks",
  severity: "error",
  stage: "verifier",
  summary: "A region must have the number of blocks that the op's definition asks for.",
  why: "The verifier rejects the op. The regions of TensorFlow and StableHLO ops hold exactly one block.",
  references: ["llvm:mlir/include/mlir/IR/OpDefinition.h"],
  examples: { failing: ifRegion(YIELD, "^second:", YIELD), passing: ifRegion(YIELD) },
  checks: forDefinedOps(blockCounts, ({ regions }) => regions.length > 0),
});
