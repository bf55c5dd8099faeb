import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflRegion = defineRule({
  id: "op/tfl-region",
  severity: "error",
  stage: "verifier",
  summary: "The two regions of tfl.while take the same shapes, and tfl.control_node returns what its body yields.",
  why: "TFLite's verifier rejects regions that do not fit each other or the op around them.",
  ...legacy("op/tfl-region"),
});
