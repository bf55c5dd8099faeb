import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const savedModelExport = defineRule({
  id: "op/saved-model-export",
  severity: "error",
  stage: "verifier",
  summary:
    "In a saved model, just the exported functions are public, and each describes all its arguments and results.",
  why: "An exported function is an entry point. TensorFlow's verifier wants its names unique, every argument either placed by an index path or bound once, the bound ones last, and no use of it inside the module.",
  ...legacy("op/saved-model-export"),
});
