import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const weightZeroPoint = defineRule({
  id: "quant/weight-zero-point",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "Signed weights of a TFLite layer have zero point 0.",
  why: "TFLite's specification makes weights symmetric. The int8 and int16 kernels of conv_2d refuse any other zero point, which is an error. Most other kernels ignore it and compute a wrong result, which is a warning; fully_connected honours a single one, but accelerators need not.",
  ...legacy("quant/weight-zero-point"),
});
