import { defineRule } from "../rule.ts";

export const logLines = defineRule({
  id: "input/log-lines",
  severity: "note",
  stage: "reading",
  summary: "Lines around a module that are not MLIR are passed over.",
  why: "The TFLite analyzer prints a banner before the module, and a captured log has lines of its own. MLIR's parser stops at the first of them. They are skipped here, and this note counts them in case one was meant as code.",
  examples: { failing: "=== model.tflite ===\nmodule {\n}", passing: "// model.tflite\nmodule {\n}" },
});
