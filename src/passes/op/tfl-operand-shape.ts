import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflOperandShape = defineRule({
  id: "op/tfl-operand-shape",
  severity: "error",
  stage: "verifier",
  summary: "The operands of a TFLite op have ranks and shapes that fit each other.",
  why: "TFLite's verifier compares the known dimensions of the operands of its layers, and of the ops that join, split, slice and scatter. Dynamic ones pass.",
  ...legacy("op/tfl-operand-shape"),
});
