import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const allReduceChannel = defineRule({
  id: "all-reduce/channel",
  severity: "error",
  stage: "verifier",
  summary: "A StableHLO collective over global device ids needs a channel.",
  why: "Only a collective with a positive channel id reaches across partitions, so the verifier refuses global ids without one.",
  ...legacy("all-reduce/channel"),
});
