import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const allReduceRegistryAttribute = defineRule({
  id: "all-reduce/registry-attribute",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A string attribute of a tf collective that only the registry defines must have a value allowed there.",
  why: "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry lists the values of each such attribute, and upper and lower case differ.",
  ...legacy("all-reduce/registry-attribute"),
});
