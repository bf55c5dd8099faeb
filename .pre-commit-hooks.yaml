- id: mlir-lint
  name: mlir-lint
  description: Check the types in textual MLIR.
  entry: mlir-lint check
  language: node
  files: (?i)\.mlir$
  # One process is faster than several, and keeps --max-warnings a total.
  require_serial: true
- id: mlir-lint-models
  name: mlir-lint (models)
  description: Check .tflite models and MLIR bytecode.
  entry: mlir-lint check
  language: node
  files: (?i)\.(tflite|mlirbc)$
  require_serial: true
