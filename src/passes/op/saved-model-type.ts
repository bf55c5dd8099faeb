import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const savedModelType = defineRule({
  id: "op/saved-model-type",
  severity: "error",
  stage: "verifier",
  summary:
    "A saved model's global tensor must fit its value, and an argument bound to it must be a handle of just its type.",
  why: "The loader passes each variable as a scalar resource, and each asset as a scalar string. TensorFlow's verifier rejects any other type, even one that is only less precise.",
  ...legacy("op/saved-model-type"),
});
