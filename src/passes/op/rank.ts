import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const opRank = defineRule({
  id: "op/rank",
  severity: "error",
  stage: "types",
  summary: "An operand or result must have the rank, or the static shape, that the op's definition asks for.",
  why: "The verifier rejects the op. A tensor of one element is no scalar unless its rank is 0.",
  ...legacy("op/rank"),
});
