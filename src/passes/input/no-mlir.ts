import { defineRule } from "../rule.ts";

export const noMlir = defineRule({
  id: "input/no-mlir",
  severity: "error",
  stage: "reading",
  summary: "A file that is not empty must hold some MLIR.",
  why: "A failed export often leaves only its error message in the file. Passing that as clean would let a CI check succeed on a model that nobody looked at. A file of nothing but comments and white space is clean.",
  examples: { failing: "Traceback (most recent call last):\nValueError: no such layer", passing: "module {\n}" },
});
