import { defineRule } from "../rule.ts";

const EMPTY_MODULE = "module {\n}";

export const logLines = defineRule({
  id: "input/log-lines",
  severity: "note",
  verifier: true,
  summary: "Lines around a module that are not MLIR are passed over.",
  why:
    "The TFLite analyzer prints a banner before the module, and a captured log has lines of its own. MLIR's parser " +
    "stops at the first of them. They are skipped here, and this note counts them in case one was meant as code.",
  examples: { failing: `=== model.tflite ===\n${EMPTY_MODULE}`, passing: `// model.tflite\n${EMPTY_MODULE}` },
});

export const noMlir = defineRule({
  id: "input/no-mlir",
  severity: "error",
  verifier: true,
  summary: "A file that is not empty must hold some MLIR.",
  why:
    "A failed export often leaves only its error message in the file. Passing that as clean would let a CI check " +
    "succeed on a model that nobody looked at. A file of nothing but comments and white space is clean.",
  examples: { failing: "Traceback (most recent call last):\nValueError: no such layer", passing: EMPTY_MODULE },
});

export const unreadable = defineRule({
  id: "input/unreadable",
  severity: "error",
  verifier: true,
  summary: "An input must exist and be text MLIR.",
  why:
    "Bytecode, a .tflite file, a SavedModel, a GraphDef and HLO text are recognized, and the message has the command " +
    "that turns each into text MLIR. The run exits with 2 once the other files are linted. This rule cannot be turned off.",
  examples: { failing: "", passing: "" },
});
