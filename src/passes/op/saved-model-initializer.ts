import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const savedModelInitializer = defineRule({
  id: "op/saved-model-initializer",
  severity: "error",
  stage: "verifier",
  summary:
    "A saved model has one list of initializers, each of its own kind, exported under one name and without results.",
  why: "The loader runs these functions by name before any other, and TensorFlow's verifier rejects one that it could not run so.",
  ...legacy("op/saved-model-initializer"),
});
