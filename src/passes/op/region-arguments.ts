import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const regionArguments = defineRule({
  id: "op/region-arguments",
  severity: "error",
  stage: "verifier",
  summary: "The regions of an op that passes them nothing must have no arguments.",
  why: "The verifier rejects the op. Such a region uses the values around it directly.",
  ...legacy("op/region-arguments"),
});
