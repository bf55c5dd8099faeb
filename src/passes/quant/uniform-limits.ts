import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const uniformLimits = defineRule({
  id: "quant/uniform-limits",
  severity: "warning",
  stage: "runtime",
  summary: "The quantization limits of a tf.Uniform* op are in order, and inside the storage type.",
  why: "Nothing checks them. The kernel clamps to the limits and then casts, so with 0 to 255 in qint8 every large value wraps round to a negative one, and with the limits reversed all values become one.",
  ...legacy("quant/uniform-limits"),
});
