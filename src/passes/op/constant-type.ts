import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const constantType = defineRule({
  id: "op/constant-type",
  severity: "error",
  stage: "verifier",
  summary: "The result of tf.Const must have the element type of its value, and a shape that broadcasts with it.",
  why: "A constant converts nothing. TensorFlow's verifier rejects any difference in element type but a ref, even an i8 value for a qint8 result.",
  ...legacy("op/constant-type"),
});
