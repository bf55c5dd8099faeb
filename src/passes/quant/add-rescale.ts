import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const addRescale = defineRule({
  id: "quant/add-rescale",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The result scale of tfl.add is not vanishingly small beside those of its operands.",
  why: "The kernel can scale the sum up by less than 2^19, or 2^14 in int16, and beyond that it aborts the whole process with no message. The converter makes such a scale for a result that was zero throughout calibration, as behind a dead ReLU.",
  ...legacy("quant/add-rescale"),
});
