import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfOperandShape = defineRule({
  id: "op/tf-operand-shape",
  severity: "error",
  stage: "verifier",
  summary: "The shapes of a tf op's operands must fit each other.",
  why: "TensorFlow's verifier compares the sizes that it knows: channels with a filter or a bias, batches, lists that have an item for each axis. A dynamic size always passes.",
  ...legacy("op/tf-operand-shape"),
});
