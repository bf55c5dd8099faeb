import { forRegistryOnlyOps, registeredStrings } from "../checks/registry/registry-only.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const stringLength = (unit: string) =>
  exampleOf("tf.StringLength", ["tensor<!tf_type.string>"], "tensor<i32>", `unit = "${unit}"`);

export const registryAttribute = defineRule({
  id: "op/registry-attribute",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A string attribute of a tf op that only the registry defines must have a value allowed there.",
  why: "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry lists the values of each such attribute, and upper and lower case differ.",
  references: ["tensorflow:tensorflow/core/framework/op_def_util.cc"],
  examples: examplePair(stringLength, "BYTES", "BYTE"),
  checks: forRegistryOnlyOps("op", registeredStrings),
});
