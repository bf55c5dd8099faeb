import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const regionBlocks = defineRule({
  id: "op/region-blocks",
  severity: "error",
  stage: "verifier",
  summary: "A region must have the number of blocks that the op's definition asks for.",
  why: "The verifier rejects the op. The regions of TensorFlow and StableHLO ops hold exactly one block.",
  ...legacy("op/region-blocks"),
});
