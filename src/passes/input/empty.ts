import { defineRule } from "../rule.ts";

export const emptyInput = defineRule({
  id: "input/empty",
  severity: "warning",
  stage: "reading",
  summary: "Standard input should not be empty.",
  why: "An exporter that fails prints nothing into the pipe, and the shell keeps only the exit code of the last command. An empty file is clean.",
  examples: { failing: "", passing: "module {\n}" },
});
