import { forRegistryOnlyOps, registeredElementTypes } from "../checks/registry/registry-only.ts";
import { ncclReduce } from "../checks/table/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const allReduceRegistryElementType = defineRule({
  id: "all-reduce/registry-element-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  coversOps: true,
  summary: "The values of a tf collective that only the registry defines must have element types allowed there.",
  why: "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry lists the types of each input and output, and a node with another cannot be built.",
  references: ["tensorflow:tensorflow/core/framework/op_def_util.cc"],
  examples: examplePair(ncclReduce, "bf16", "f32"),
  checks: forRegistryOnlyOps("all-reduce", registeredElementTypes),
});
