import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const replicaGroups = defineRule({
  id: "all-reduce/replica-groups",
  severity: "error",
  stage: "verifier",
  summary: "The replica groups of a StableHLO collective must list each replica exactly once.",
  why: "The groups are a matrix with a row for each group, and together they number the replicas from 0 without a gap. A replica in two groups, or in none, would wait for ever, so the verifier rejects it.",
  ...legacy("all-reduce/replica-groups"),
});
