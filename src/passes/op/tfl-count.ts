import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflCount = defineRule({
  id: "op/tfl-count",
  severity: "error",
  stage: "verifier",
  summary: "A TFLite op has as many operands or results as its attributes say, and a loop as many results as operands.",
  why: "pack, unpack, split and split_v store the count for the kernel, and TFLite's verifier holds it against the op.",
  ...legacy("op/tfl-count"),
});
