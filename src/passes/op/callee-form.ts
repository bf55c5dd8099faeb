import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const calleeForm = defineRule({
  id: "op/callee-form",
  severity: "error",
  stage: "verifier",
  summary:
    "A function that a tf op calls must take as many arguments as it is given, and have the form that the op needs.",
  why: "This is as far as TensorFlow's verifier looks at such a callee: it counts the arguments, and for some XLA ops the blocks and results. The types are left to op/callee-signature.",
  ...legacy("op/callee-form"),
});
