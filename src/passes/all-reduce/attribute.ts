import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const allReduceAttribute = defineRule({
  id: "all-reduce/attribute",
  severity: "error",
  stage: "types",
  summary: "The attributes of a collective op, such as its reduction, must have values that its definition allows.",
  why: 'The verifier rejects the op. Collectives spell their reductions differently: "Add" in CollectiveReduceV2 is "sum" in NcclAllReduce.',
  ...legacy("all-reduce/attribute"),
});
