import { isCollective } from "../../dialects/op-families.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { ncclAllReduce } from "../checks/table/examples.ts";
import { disagreementIn, tiesTypes } from "../checks/table/relations.ts";
import { examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const allReduceSameType = defineRule({
  id: "all-reduce/same-type",
  severity: "error",
  stage: "types",
  summary: "The result of a collective op must have the element type of its input.",
  why: "The verifier rejects the op. A collective converts nothing: to accumulate in a wider type, cast before it.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_traits.h"],
  examples: examplePair((result) => ncclAllReduce(F32, result), "tensor<4xf16>", F32),
  checks: forDefinedOps(
    (op) => disagreementIn(op, "element", "all-reduce"),
    (facts, name) => tiesTypes(facts) && isCollective(name),
  ),
});
