import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tfElementType = defineRule({
  id: "op/tf-element-type",
  severity: "error",
  stage: "verifier",
  summary: "A value of a tf op whose type follows from another's must have that one's element type.",
  why: "TensorFlow's verifier infers these types, or compares them in C++. No such op widens or narrows its result, or adds or drops a ref.",
  ...legacy("op/tf-element-type"),
});
