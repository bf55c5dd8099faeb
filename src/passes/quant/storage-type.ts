import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const storageType = defineRule({
  id: "quant/storage-type",
  severity: "error",
  stage: "verifier",
  summary: "A quantized type stores integers of 1 to 32 bits, in a range that they can hold.",
  why: "MLIR refuses to parse any other. A narrowed range must lie inside the integer type's, with its minimum below its maximum.",
  ...legacy("quant/storage-type"),
});
