import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const rangeWithoutZero = defineRule({
  id: "quant/range-without-zero",
  severity: "warning",
  stage: "runtime",
  summary: "The constant range of a FakeQuant op includes zero.",
  why: "Zero must be representable, so the kernel silently slides the range until it is, and keeps its width: [2, 6] acts as [0, 4], and everything above 4 is clipped. A slide of less than one step is not reported.",
  ...legacy("quant/range-without-zero"),
});
