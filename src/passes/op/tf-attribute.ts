import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfAttribute = defineRule({
  id: "op/tf-attribute",
  severity: "error",
  stage: "verifier",
  summary: "The lists and masks among a tf op's attributes must have the length and the values that the op needs.",
  why: "TensorFlow's verifier rejects strides, paddings, masks and index lists that do not fit the op, although they are attributes of the right kind.",
  ...legacy("op/tf-attribute"),
});
