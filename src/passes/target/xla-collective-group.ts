import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const xlaCollectiveGroup = defineRule({
  id: "target/xla-collective-group",
  severity: "error",
  stage: "target",
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, all the all-reduces of one compiled module must have one group size and one group key.",
  why: "The lowering to XLA records a single size and key for the module, and fails at a second one. A group_assignment counts as one group of all the replicas that it lists, with the key 0.",
  ...legacy("target/xla-collective-group"),
});
