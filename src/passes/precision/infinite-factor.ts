import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const infiniteFactor = defineRule({
  id: "precision/infinite-factor",
  severity: "warning",
  stage: "advice",
  summary: "A value should not be multiplied by a constant infinity.",
  why: "Zero times infinity is NaN, so a 0/1 mask that is multiplied by it spoils every position that it should leave alone. In f16 this is how a mask of -1e9 looks once it is traced: 0xFC00. The same constant is harmless at the start of a max reduction, and so is a product that only a select picks from.",
  ...legacy("precision/infinite-factor"),
});
