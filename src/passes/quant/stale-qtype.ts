import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const staleQtype = defineRule({
  id: "quant/stale-qtype",
  severity: "warning",
  stage: "runtime",
  summary: "The qtype of tfl.quantize or of a quantized constant has the element type of its result.",
  why: "The parameters stand twice, and no verifier compares them. Converter passes read the attribute and the exporter reads the result, so an edit to one of them takes effect only in part.",
  ...legacy("quant/stale-qtype"),
});
