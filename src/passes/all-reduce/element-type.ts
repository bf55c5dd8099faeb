import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const allReduceElementType = defineRule({
  id: "all-reduce/element-type",
  severity: "error",
  stage: "types",
  summary: "A collective op must exchange values of an element type that its definition allows.",
  why: "The verifier rejects the op. The lists differ from one collective to the next: NcclAllReduce and CollectiveGatherV2 take no bf16, and XlaAllReduce no f64.",
  ...legacy("all-reduce/element-type"),
});
