import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const constantOverflow = defineRule({
  id: "precision/constant-overflow",
  severity: "warning",
  stage: "advice",
  summary: "A constant should not become infinite when it is written in, or cast to, a float type.",
  why: "Neither the parser nor a cast says a word: in f16 all from 65520 up is infinity. The usual victim is an attention mask of -1e9, which gives NaN when it is multiplied by 0 or fills a whole row of a softmax. A constant that only starts a max or min reduction, bounds a value or is compared is left alone, and so is an infinity written in hex.",
  ...legacy("precision/constant-overflow"),
});
