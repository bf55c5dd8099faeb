import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const blockArguments = defineRule({
  id: "ir/block-arguments",
  severity: "error",
  stage: "verifier",
  summary: "A block's arguments must have the types of its function's signature, or of the branch to it.",
  why: "MLIR's verifier rejects it: block arguments are the only way into a block, and nothing converts them.",
  ...legacy("ir/block-arguments"),
});
