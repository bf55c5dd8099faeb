import { forRegistryOnlyOps, registeredElementTypes } from "../checks/registry/registry-only.ts";
import { quantizedMaxPool } from "../checks/table/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const quantRegistryElementType = defineRule({
  id: "quant/registry-element-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  coversOps: true,
  summary: "The values of a tf quantization op that only the registry defines must have element types allowed there.",
  why: "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry lists the types of each input and output, and a node with another cannot be built.",
  references: ["tensorflow:tensorflow/core/framework/op_def_util.cc"],
  examples: examplePair(quantizedMaxPool, "ui8", "!tf_type.quint8"),
  checks: forRegistryOnlyOps("quant", registeredElementTypes),
});
