import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfValueCount = defineRule({
  id: "op/tf-value-count",
  severity: "error",
  stage: "verifier",
  summary: "A list of operands or results of a tf op must be as long as the rest of the op implies.",
  why: "TensorFlow's verifier rejects lists that do not pair up, such as the results of tf.Unpack and the size of the axis that it unpacks.",
  ...legacy("op/tf-value-count"),
});
