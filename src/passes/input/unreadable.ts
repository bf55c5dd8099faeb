import { defineRule } from "../rule.ts";

export const unreadable = defineRule({
  id: "input/unreadable",
  severity: "error",
  stage: "reading",
  summary: "An input must exist and be MLIR in a form that mlir-lint reads.",
  why: "A binary or packed file that is cut short, damaged or too new is refused with the reason. A SavedModel, a GraphDef and HLO text are recognized, and the message has the command that turns each into text MLIR. The run exits with 2 once the other files are linted. This rule cannot be turned off.",
  // An example is always readable.
  examples: { failing: "", passing: "" },
});
