import { groupOf } from "../checks/group.ts";
import { sharedTypesAgree, sharesTypes } from "../checks/registry/shared-type.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

const concat = (second: string) => exampleOf("tf.ConcatV2", [F32, second, "tensor<i32>"], "tensor<8xf32>");

export const sharedType = defineRule({
  id: "op/shared-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The operands and results of a tf op that share a type attribute must have one element type.",
  why: "TensorFlow's op registry ties them to one attribute, such as `T`. The MLIR verifier checks this for a few ops only, so a mixed op verifies and then fails when it is exported or run.",
  references: ["tensorflow:tensorflow/core/framework/node_def_builder.cc"],
  examples: examplePair(concat, "tensor<4xbf16>", F32),
  checks: (name) => (groupOf(name) === "op" && sharesTypes(name) ? sharedTypesAgree : undefined),
});
