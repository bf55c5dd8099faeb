import { forRegistryOnlyOps, registeredStrings } from "../checks/registry/registry-only.ts";
import { ncclReduce } from "../checks/table/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const allReduceRegistryAttribute = defineRule({
  id: "all-reduce/registry-attribute",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A string attribute of a tf collective that only the registry defines must have a value allowed there.",
  why: "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry lists the values of each such attribute, and upper and lower case differ.",
  references: ["tensorflow:tensorflow/core/framework/op_def_util.cc"],
  examples: examplePair((reduction) => ncclReduce("f32", reduction), "Sum", "sum"),
  checks: forRegistryOnlyOps("all-reduce", registeredStrings),
});
