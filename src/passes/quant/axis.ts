import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantAxis = defineRule({
  id: "quant/axis",
  severity: "error",
  stage: "runtime",
  summary: "A per-axis or sub-channel type has one scale for each slice or block of its tensor.",
  why: "The type is read without regard to the shape around it, so most ops verify with any axis and any number of scales. The TFLite interpreter then refuses to load the model, and quant casts and StableHLO ops reject the type.",
  ...legacy("quant/axis"),
});
