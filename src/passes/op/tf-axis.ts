import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfAxis = defineRule({
  id: "op/tf-axis",
  severity: "error",
  stage: "verifier",
  summary: "An axis that a tf op names must exist in the tensor that it refers to.",
  why: "TensorFlow's verifier checks an axis against the tensor's rank when it is an attribute, or comes straight from a constant.",
  ...legacy("op/tf-axis"),
});
