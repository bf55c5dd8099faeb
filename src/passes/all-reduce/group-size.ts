import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const groupSize = defineRule({
  id: "all-reduce/group-size",
  severity: "error",
  stage: "runtime",
  summary: "A collective's group_size must be positive.",
  why: "The verifier does not look at the number, and TensorFlow's kernel refuses it when the op first runs. An op in a branch that a constant condition may rule out is left alone.",
  ...legacy("all-reduce/group-size"),
});
