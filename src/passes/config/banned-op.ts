import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const bannedOp = defineRule({
  id: "config/banned-op",
  severity: "error",
  stage: "advice",
  summary: "No op may be one that the project bans.",
  why: "A team may know of ops that its runtime lacks, or that must not ship, such as debugging aids. List them under `bans.ops` in mlir-lint.json. None is banned by default.",
  ...legacy("config/banned-op"),
});
