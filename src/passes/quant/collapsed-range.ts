import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const collapsedRange = defineRule({
  id: "quant/collapsed-range",
  severity: "warning",
  stage: "runtime",
  summary: "Requantizing leaves a tensor enough distinct values.",
  why: "Ops such as concatenation need one scale for all their operands, so the quantizer rescales each to the widest. Scores in [0, 1] joined to box coordinates in [0, 640] then all come out as 0, with no diagnostic.",
  ...legacy("quant/collapsed-range"),
});
