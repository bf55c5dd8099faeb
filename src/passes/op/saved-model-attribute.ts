import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const savedModelAttribute = defineRule({
  id: "op/saved-model-attribute",
  severity: "error",
  stage: "verifier",
  summary: "A tf_saved_model attribute must be one that the dialect knows, in its place and of its form.",
  why: "The dialect verifies every attribute with its prefix, on any op and on the arguments and results of functions.",
  ...legacy("op/saved-model-attribute"),
});
