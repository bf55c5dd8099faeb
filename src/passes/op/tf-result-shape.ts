import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfResultShape = defineRule({
  id: "op/tf-result-shape",
  severity: "error",
  stage: "verifier",
  summary: "The shape of a tf op's result must be the one that its operands give.",
  why: "TensorFlow's verifier works out the result of reshapes, slices, convolutions and their kin, and rejects a written shape that contradicts it.",
  ...legacy("op/tf-result-shape"),
});
