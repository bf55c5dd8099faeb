import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const permutePairs = defineRule({
  id: "all-reduce/permute-pairs",
  severity: "error",
  stage: "verifier",
  summary: "In a collective permute, each replica sends at most once and receives at most once.",
  why: "The op moves one value along each pair. The verifier rejects pairs that would copy a value, or overwrite one.",
  ...legacy("all-reduce/permute-pairs"),
});
