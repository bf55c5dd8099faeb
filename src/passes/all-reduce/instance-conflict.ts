import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const instanceConflict = defineRule({
  id: "all-reduce/instance-conflict",
  severity: "error",
  stage: "runtime",
  summary: "Collectives with one group_key and instance_key must agree in kind, element type and shape.",
  why: "The verifier sees one op at a time. At run time the first member fixes the instance, for later steps too, and one that differs aborts it. TensorFlow's message gives the two types only as numbers, such as 1 and 14. Code that is marked for XLA is left alone, since its lowering ignores the instance_key.",
  ...legacy("all-reduce/instance-conflict"),
});
