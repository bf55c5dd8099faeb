import { groupOf } from "../checks/group.ts";
import { sharedTypesAgree, sharesTypes } from "../checks/registry/shared-type.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

const allReduce = (result: string) =>
  exampleOf(
    "tf.XlaAllReduce",
    ["tensor<4xbf16>", "tensor<1x2xi32>"],
    result,
    'reduce_op = "Max", mode = "CrossReplica"',
  );

export const allReduceSharedType = defineRule({
  id: "all-reduce/shared-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The operands and results of a tf collective that share a type attribute must have one element type.",
  why: "TensorFlow's op registry ties them to one attribute, such as `T`. The MLIR verifier checks this for a few ops only, so a mixed op verifies and then fails when it is exported or run.",
  references: ["tensorflow:tensorflow/core/framework/node_def_builder.cc"],
  examples: examplePair(allReduce, F32, "tensor<4xbf16>"),
  checks: (name) => (groupOf(name) === "all-reduce" && sharesTypes(name) ? sharedTypesAgree : undefined),
});
