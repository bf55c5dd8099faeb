import { forRegistryOnlyOps, registeredStrings } from "../checks/registry/registry-only.ts";
import { quantizedMaxPool } from "../checks/table/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const quantRegistryAttribute = defineRule({
  id: "quant/registry-attribute",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A string attribute of a tf quantization op that only the registry defines must have a value allowed there.",
  why: "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry lists the values of each such attribute, and upper and lower case differ.",
  references: ["tensorflow:tensorflow/core/framework/op_def_util.cc"],
  examples: examplePair((padding) => quantizedMaxPool("!tf_type.quint8", padding), "same", "SAME"),
  checks: forRegistryOnlyOps("quant", registeredStrings),
});
