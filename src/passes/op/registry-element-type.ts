import { forRegistryOnlyOps, registeredElementTypes } from "../checks/registry/registry-only.ts";
import { unary } from "../checks/table/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const registryElementType = defineRule({
  id: "op/registry-element-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  coversOps: true,
  summary: "The values of a tf op that only the registry defines must have element types allowed there.",
  why: "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry lists the types of each input and output, and a node with another cannot be built.",
  references: ["tensorflow:tensorflow/core/framework/op_def_util.cc"],
  examples: examplePair((element) => unary("tf.MatrixSquareRoot", `tensor<4x4x${element}>`), "bf16", "f32"),
  checks: forRegistryOnlyOps("op", registeredElementTypes),
});
