import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const typeKind = defineRule({
  id: "op/type-kind",
  severity: "error",
  stage: "types",
  summary:
    "Each operand and result must be the kind of type that the op's definition allows: a tensor, a token, a tuple.",
  why: "The verifier rejects the op. A scalar must be written as a tensor of rank 0.",
  ...legacy("op/type-kind"),
});
