import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const handleSubtype = defineRule({
  id: "op/handle-subtype",
  severity: "error",
  stage: "verifier",
  summary: "An op that makes a variable or a tensor list must say, in its result's type, what it holds.",
  why: "The op's `dtype` and `shape` are derived from the one subtype of the handle, so TensorFlow's verifier rejects a handle with none or with several.",
  ...legacy("op/handle-subtype"),
});
