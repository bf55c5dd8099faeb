import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const undefinedCallee = defineRule({
  id: "op/undefined-callee",
  severity: "error",
  stage: "verifier",
  summary: "A function that a tf op calls must be in the module.",
  why: "TensorFlow's verifier looks up the branches, loop bodies, callees and reducers of these ops, and rejects a name that is not a function of the nearest module.",
  ...legacy("op/undefined-callee"),
});
