import { defineRule } from "../rule.ts";

export const unreadable = defineRule({
  id: "input/unreadable",
  severity: "error",
  stage: "reading",
  summary: "An input must exist and be text MLIR.",
  why: "Bytecode, a .tflite file, a SavedModel, a GraphDef and HLO text are recognized, and the message has the command that turns each into text MLIR. The run exits with 2 once the other files are linted. This rule cannot be turned off.",
  // An example is always readable.
  examples: { failing: "", passing: "" },
});
