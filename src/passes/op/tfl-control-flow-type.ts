import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflControlFlowType = defineRule({
  id: "op/tfl-control-flow-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The regions of tfl.while and tfl.if take and yield the element types of the op's operands and results.",
  why: "TFLite's verifier compares at most their shapes. Each region becomes a subgraph whose tensors are copied in and out unconverted, and the interpreter refuses types that differ, or a loop condition that is not boolean.",
  ...legacy("op/tfl-control-flow-type"),
});
